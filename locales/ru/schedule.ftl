### The studio's days: lists, pictures, classes, time off and figures.

## The day's list and the digest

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
picture-displaced = перенести
picture-pending = ждёт ответа
picture-confirmed = подтверждена
picture-completed = состоялась
picture-no_show = неявка
picture-seats = { $taken } из { $seats }
picture-part = расписаний: { $shown } из { $total }

## Classes

sessions = { $count ->
        [0] Ближайших занятий нет.
       *[other] <b>Ближайшие занятия</b>
    }
open-roster = Участники
roster =
    <b>{ $service }</b> · { $when }
    Занято мест: { $taken } из { $seats }
cancel-session = Отменить занятие
sure-cancel-session = <b>Отменить занятие «{ $service }» { DATE($when) }?</b> Участники в Telegram получат сообщение, а кому нужно позвонить, я подскажу.
session-booked = Записей на него: { $count }.
session-cancelled = Занятие «{ $service }» ({ $when }) отменено. Отменённых записей: { $count }.

## Time off

time-off = { $count ->
        [0] <b>Закрытого времени нет.</b>
       *[other] <b>Закрытое время.</b> Чтобы открыть его снова, нажмите на него.
    }
block-time = + Закрыть время
unblock = ✕ { $what }
block-whose = Чьё время закрываем?
whole-studio = Вся студия
block-when = <b>{ $who }.</b> Какое время закрыть?
block-hour = Ближайший час
block-today = До конца дня
block-tomorrow = Завтра
block-type = ✏️ Ввести
type-time-off = напишите в ответ, какое время закрыть: «14-16» (сегодня), «завтра 10-12», «20-27 января» или «каждый вторник 14-16 планёрка».
weekly-off = Еженедельно: { $hours }{ $labelled ->
        [0] {""}
       *[other] {" "}«{ $label }»
    }
refusal-bad_weekly_off = Не получилось прочитать «{ $text }» как еженедельный перерыв. Напишите дни, часы и, если хотите, название: каждый вторник 14-16 «планёрка». Он повторяется без пропусков, пока вы его не уберёте.
block-preview =
    <b>Закрываем: { $what }</b>
    { $count ->
        [0] На это время никого нет.
       *[other] Записей на это время: { $count }
    }
in-the-way = { $mark } { $about }{ $kind ->
        [hold] {" "}(ещё выбирает)
        [offer] {" "}(открытое предложение)
        [move] {" "}(просит перенос на это время; в нём откажем)
       *[booking] {""}
    }
rescue-explained = Каждому клиенту можно предложить { $instead ->
        [specialist] то же время у коллеги или ближайшее свободное
        [room] то же время в другом месте или ближайшее свободное
       *[time] ближайшее свободное время
    }. Пока ждём ответа, его никто не займёт.
rescue-classes = Групповое занятие сначала передадим другому его преподавателю, если кто-то свободен.
block = Закрыть
block-and-rescue = Закрыть и предложить замену
block-only = Закрыть, никому не писать
blocked = Время закрыто.
unblocked = Время снова открыто.
see-stranded = ⚠️ Записей в закрытое время: { $count }
see-unsettled = ⏳ Ещё без нового времени: { $count }
see-unsettled-of = ⏳ Не решено: { $when } · { $name }{ $more ->
        [0] {""}
       *[other] {" "}+{ $more }
    }
left-stranded = { $count ->
        [0] Записей в закрытое время нет.
       *[other] ⚠️ <b>Записей без кабинета, без перерыва или в закрытое время: { $count }.</b> Пока все они в силе.
    }
rescue = Предложить им замену
rescue-asked-already = Этим клиентам уже предложили выбрать другое время.
turn-down = Отказать им
tally =
    <b>Переносим записи</b>
    ✅ Перенесли: { $moved } · 🔴 Отменили: { $cancelled }
    ⏳ Не решено: { $silent } · 📞 Позвонить: { $to_phone }{ $came ->
        [0] {""}
       *[other] {" "}· ✔️ Всё же пришли: { $came }
    }
tally-empty = <b>Переносим записи:</b> сейчас переносить некого.
tally-line = { $outcome ->
        [moved] ✅ { $who }, { $old } → { $new }
        [came] ✔️ { $who }, { $old }
        [cancelled] 🔴 { $who }, { $old }
        [to_phone] 📞 { $who }, { $old }
       *[silent] ⏳ { $who }, { $old }
    }

## Figures

figures-bookings =
    Записей: <b>{ $booked }</b>
    ✔️ Визитов: { $came } · 🚫 Неявок: { $no_shows } · 🟢 Впереди или без отметки: { $ahead }
figures-refilled = Из листа ожидания: { $count }
figures-cancelled = Отмен: { $count }
figures-waiting = Открытых заявок: { $count }
figures-rejected = Отклонено заявок: { $count }
figures-expired = Истекло заявок: { $count }
figures-takings = Выручка: <b>{ $amount }</b>
figures-expected = Ожидается ещё: { $amount }
figures-loads = <b>Загрузка</b>
figures-count = { $count ->
        [one] { $count } запись
        [few] { $count } записи
       *[many] { $count } записей
    }
figures-earlier = ‹ Раньше
figures-later = Позже ›
figures-week = По неделям
figures-month = По месяцам

## Running a class

class-teacher = Ведёт: { $names }
class-off = ⚠️ Время занятия закрыто, или его больше нет в расписании.
class-off-untold = Записи тех, кому ещё не сообщили, в силе, пока им не предложат замену в /off или не отменят занятие.
class-cancelled = 🔴 Это занятие отменено.
class-off-mark = ⚠️ Закрыто
class-person = { $status ->
        [completed] ✔️
        [no_show] 🚫
       *[other] ☐
    } { $name }
class-all-came = ✔️ Пришли все
class-add = + Добавить
class-type-client = кого добавить на «{ $service }» ({ $when })? Напишите в ответ имя и телефон или что-то одно. Например: Мария Орлова { $example }
class-write = 💬 Написать всем
class-type-message = напишите в ответ сообщение, и я отправлю его всем, кто записан на «{ $service }» ({ $when }).
class-written = ✉️ Отправляем группе. Получателей в Telegram: { $count }.
class-to-phone = 📞 Их нет в Telegram, сообщите им сами:
class-news = <i>Всем записанным: { $about }</i>
    { $text }
class-hand-over = Замена преподавателя
class-whom = Кто проведёт «<b>{ $service }</b>» ({ $when })? Замена только на это занятие, клиентам сообщим. В это время свободны:
class-nobody-free = В это время ({ $when }) провести «<b>{ $service }</b>» больше некому.
refusal-teacher_busy = В это время преподаватель уже занят. Выберите другого.
stand-in-news = 🔄 «{ $service }» ({ $when }) проведёт <b>{ $teacher }</b>{ $more ->
        [0] .
        [one] , как и ещё { $more } занятие. Список — в /classes.
        [few] , как и ещё { $more } занятия. Список — в /classes.
       *[many] , как и ещё { $more } занятий. Список — в /classes.
    }
stand-in-told = Клиентам в Telegram сообщим{ $how ->
       *[now] .
        [later] { " " }за неделю до занятия.
        [each] { " " }за неделю до каждого.
        [mixed] { " " }за неделю до каждого, а о ближайших — сейчас.
    }
own-class-cancelled = 🔴 <b>Ваше занятие отменено:</b> «{ $service }» ({ $when }).
own-class = 🕒 <b>У вашего занятия новое расписание: { $service }</b>
own-class-moved = • { $old } → { $new }
own-class-gone = • Не будет: { $when }
own-class-added = • Добавлено: { $when }
own-class-later = Если вы ведёте его и в следующие недели, там будет так же. Список — в /classes.
new-teacher = 🔄 <b>Ваше занятие проведёт другой преподаватель.</b> Время прежнее, место за вами.

## The week's timetable, for visitors

timetable = 🗓 Расписание
timetable-heading = <b>Занятия</b>: { $first } – { $last } ({ $zone })
timetable-seats = { $count ->
        [0] мест нет
       *[other] { seats }
    }
timetable-empty = На эти дни записаться нельзя.
