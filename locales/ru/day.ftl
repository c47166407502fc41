### The day's list, the digest and the pictures.

menu-today = Записи на день
digest = ☀️ План на день.
day-title = <b>{ $day }</b>{ $today ->
        [0] {""}
       *[other] {" "}(сегодня)
    }
day-visits = { $count ->
        [0] Записей нет
        [one] { $count } запись
        [few] { $count } записи
       *[many] { $count } записей
    }
day-to-phone-count = позвонить: { $count }
day-to-phone = 📞 Кому позвонить: бот не сможет напомнить
day-waiting = { $count ->
        [one] { $count } заявка ждёт ответа
        [few] { $count } заявки ждут ответа
       *[many] { $count } заявок ждут ответа
    }
day-requests = Заявки: { $count }
day-today = Сегодня
day-new = + Новая запись
day-time-off = Закрыть время
mark-displaced = ⚠️

## Pictures

draw-day = 🖼 День
draw-week = 🖼 Неделя
picture-empty = В это время никто не работает, и записей нет.
picture-closed = нерабочее время
picture-off = время закрыто
picture-pending = ждёт ответа
picture-confirmed = подтверждена
picture-completed = состоялась
picture-no_show = неявка
picture-seats = { $taken } из { $seats }
picture-part = расписаний: { $shown } из { $total }
