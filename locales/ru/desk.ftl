### Clients, timelines, questions and figures.

help-desk = <b>Сотрудникам.</b>{ $cards ->
        [0] {""}
       *[other] {" "}Каждая заявка приходит карточкой. Администратор подтверждает или отклоняет её, и клиент получает ответ.
    }
help-today = /today — записи на сегодня или на другой день: /today 20 янв
help-new = /new — записать клиента на месте или по телефону
help-off = /off — закрыть время: перерыв, больничный, отпуск
help-requests = /requests — заявки без ответа
help-classes = /classes — занятия и кто на них записан
help-waitlist = /waitlist — лист ожидания
help-clients = /clients — найти клиента по имени или телефону
help-figures = /figures — итоги недели или месяца
help-refunds = /refunds — незакрытые возвраты
help-export = /export — все записи таблицей
help-units = /units — шахматка: что свободно, забронировано и продано
help-deals = /deals — сделки
help-calendar = /calendar — записи в вашем календаре
help-settings = /settings — услуги, часы работы, сотрудники, ссылки и всё остальное
only-in-private = В группе это увидят все, поэтому покажу в личном чате.
open-in-private = Открыть в личном чате

## Clients

menu-clients = Найти клиента
clients-whom = <b>{ $studio }: клиенты.</b> Напишите имя или телефон, можно не целиком.
clients-found = { $count ->
        [0] Никого не нашлось. Попробуйте часть имени или последние цифры телефона.
       *[other] Найдено: { $count }. 💬 — есть в Telegram, ☎️ — без Telegram.
    }
clients-many = Совпадений много, вот последние { $count }. Уточните имя или телефон.
client-mark = { $banned ->
        [1] ⛔
       *[other] { $telegram ->
            [1] 💬
           *[other] ☎️
        }
    }
client-nameless = Без имени
client-on-telegram = 💬 Есть в Telegram
client-off-telegram = ☎️ Без Telegram: бот не сможет напомнить о визите
client-note = 📝 { $text }
client-banned = ⛔ <b>Клиент заблокирован.</b> Записаться или написать через бота не сможет. Прежние записи остаются в силе.
open-client = 👤 Клиент
find-another = 🔎 Найти другого
edit-note = 📝 Заметка
erase-note = Стереть заметку
type-note = { $name }: напишите заметку, до { $limit } символов. Клиент её не увидит.{ $has ->
        [0] {""}
       *[other] {" "}Она заменит прежнюю: <code>{ $old }</code>
    }
ban = ⛔ Заблокировать
unban = Разблокировать
write-to-client = 💬 Написать
erase-client = 🗑 Удалить данные
sure-erase-client =
    <b>Удалить данные клиента?</b>
    Я сотру имя, телефон, комментарии, документы и вашу заметку. Прошлые визиты останутся в статистике, но без имени. Клиенту я об этом не напишу. Вернуть данные будет нельзя.
yes-erase-client = Да, удалить
client-erased = Данные клиента удалены, предстоящие записи отменены.
erase-stays = Выгрузки, резервные копии и отправленные сообщения, кроме карточек записей, я изменить не могу. Тот же человек может быть в базе дважды: проверьте по телефону.
erase-stays-money = В записи с незакрытым возвратом или продажей имя, телефон и документы останутся, пока вы её не закроете.
erase-stays-ban = Telegram ID останется, чтобы блокировка продолжала действовать.

## A booking's timeline. $type is the event's type with a dash for its dot, and $move is 1 for a move's new booking.

event-at = <i>{ $at }</i>
event-by-client = клиент
event = { $type ->
        [hold-placed] { $origin ->
            [client] Выбрано время: { $start }
            [waitlist] Предложено из листа ожидания: { $start }
           *[other] Предложено время: { $start }
        }
        [hold-released] Время освобождено
        [hold-expired] Время на оформление вышло
        [booking-created] { $origin ->
            [staff] Внесена на { DATE($start) }
            [client] { $move ->
                [0] Заявка отправлена
               *[other] Запрошен перенос
            }
           *[other] Предложение принято
        }
        [unit-picked] Объект выбран
        [unit-reserved] Объект забронирован
        [booking-imported] Загружена из файла
        [booking-approved] Одобрена, запрошена оплата
        [booking-confirmed] Подтверждена
        [booking-rejected] Отклонена
        [booking-expired] Истекла
        [booking-cancelled] Отменена
        [booking-cancel_asked] Запрошена отмена
        [booking-kept] Оставлена в силе
        [booking-moved] Перенесена с { DATE($start) }
        [booking-coming] Ответ на напоминание: «Приду»
        [booking-completed] Состоялась
        [booking-no_show] Отмечена неявка
        [booking-displaced] Время записи закрыто
        [booking-reinstated] Время записи снова открыто
        [booking-contract_attached] Приложен договор
        [booking-contract_returned] Получен подписанный договор
        [booking-receipt_attached] Отправлен чек
        [booking-receipt_refused] Чек не принят
        [booking-paid] Оплата получена
        [booking-refund_settled] Возврат закрыт
        [booking-extended] Продлена
        [booking-unit_released] Объект снова в продаже
        [booking-attached] Привязана к Telegram
        [booking-hidden] Скрыта
        [booking-unhidden] Возвращена в списки
       *[other] Изменена ({ $code })
    }

## Hiding

hide = Скрыть как ошибочную
unhide = Вернуть в списки
sure-hide = <b>Скрыть запись?</b> Её не будет ни в расписании, ни в истории клиента, ни в итогах. Журнал действий сохранится, а вернуть запись можно из её карточки.
yes-hide = Да, скрыть
is-hidden = 🙈 Скрыта из списков и итогов.

## The client's link

attach-link = 🔗 Ссылка для клиента
attach-how = Перешлите клиенту следующее сообщение или отправьте ссылку по СМС. Она одноразовая, действует { $lasts } и открывает только запись #{ $id }.
attach-invitation =
    <b>{ $studio }</b>, ваша запись: { $about }.

    Откройте ссылку, чтобы получить напоминание в Telegram, а если планы изменятся — перенести или отменить визит:
    { $url }
attach-needless = Ссылка не нужна: запись уже закончилась или уже есть у клиента в Telegram.
attach-own = Это ссылка для клиента, и она по-прежнему действует. Перешлите её.
attached = <b>{ $studio }</b>: добро пожаловать! Ваша запись теперь в этом чате, открыть её можно командой /my.

## Questions

pass-on-offer = Я бот для записи, но могу передать ваше сообщение сотрудникам — { $studio } ответит в этом чате. Передать?
pass-on = ✉️ Да, передать
pass-on-gone = Этого сообщения у меня уже нет. Если оно ещё не отправлено, напишите его заново.
passed-on = ✉️ Отправлено. Ответ придёт в этот чат.
studio-writes =
    💬 <b>{ $studio }</b>
    { $text }
write-back = Ответить
type-question = Напишите сообщение — { $studio } ответит в этом чате.
question =
    💬 Пишет { $whom }
    <blockquote>{ $text }</blockquote>
    <i>Ответ на это сообщение сразу уйдёт клиенту.</i>
answer-client = Ответить
type-answer = напишите текст в ответ на это сообщение, и я отправлю его клиенту:
answer-sent = ✉️ Отправлено: { $name }.
answer-not-taken = Сообщение не отправлено. Нажмите «Ответить» или ответьте прямо на сообщение клиента.
answer-unreachable = 📵 Не отправлено: бот не может написать этому клиенту. { $whom }

## Figures

menu-figures = Итоги недели и месяца
figures-bookings =
    Записей: <b>{ $booked }</b>
    ✔️ Визитов: { $came } · 🚫 Неявок: { $no_shows } · 🟢 Впереди или без отметки: { $ahead }
figures-refilled = Из листа ожидания: { $count }
figures-cancelled = Отмен: { $count }
figures-waiting = Открытых заявок: { $count }
figures-rejected = Отклонено заявок: { $count }
figures-expired = Истекло заявок: { $count }
figures-takings = Выручка по ценам записей: <b>{ $amount }</b>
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
