### What staff read and do on a booking's card.

## The card

card-pending = Новая заявка
card-confirmed = Подтверждена
card-completed = Состоялась
card-no_show = Неявка
card-rejected = Отклонена
card-cancelled = Отменена
card-expired = Истекла
card-first-visit = Визитов ещё не было
card-history = { $visits ->
        [one] { $visits } визит
        [few] { $visits } визита
       *[many] { $visits } визитов
    }, { $no_shows ->
        [0] без неявок
        [one] { $no_shows } неявка
        [few] { $no_shows } неявки
       *[many] { $no_shows } неявок
    }
card-booked-by = Кто записал: { $client }
card-unreachable = 📵 Бот не может написать клиенту. Нужно позвонить.
card-not-told = 📞 Клиента нет в Telegram: сообщите об изменении сами.
card-cancel-asked = ❗ <b>Клиент просит отменить запись</b>
card-coming = 👍 Ответ клиента: «Приду»
card-late = 🏃 Клиент опаздывает
card-displaced = ⚠️ Это время закрыто: запись нужно перенести
card-closed = ⚠️ Это время закрыто
card-was-closed = ⚠️ Это время закрыла сама студия
card-cramped = ⚠️ Нужный кабинет или перерыв занят другой записью
no-longer-here = В этом чате записи больше не показываются.
card-reply-stays = Ответы на карточку клиент не видит.

## The card's buttons

approve = Подтвердить
approve-anyway = Всё равно подтвердить
reject = Отклонить
cancel-as-asked = Отменить
keep = Оставить в силе
came = Состоялась
no-show = Неявка
more = Ещё…

## How a booking stands. $known is 0 when no person made it so. These also appear in toasts.

outcome-pending = Ответить до { DATE($deadline) }
outcome-clients-turn = Ждём ответа клиента до { DATE($deadline) }
outcome-not-moved = О другом времени не договорились
outcome-left-displaced = Отменена: время закрыли, а о другом не договорились
outcome-confirmed = { $known ->
        [0] Подтверждена автоматически
       *[other] Подтверждена: { $who }
    }
outcome-entered = { $known ->
        [0] Внесена сотрудником
       *[other] Внесена: { $who }
    }
outcome-completed = { $known ->
        [0] Завершена автоматически
       *[other] Приход отмечен: { $who }
    }
outcome-no_show = Неявка отмечена: { $who }
outcome-rejected = { $known ->
        [0] Отклонена: время закрыто
       *[other] Отклонена: { $who }
    }
outcome-cancelled = { $known ->
        [0] Отменена
       *[other] Отменена: { $who }
    }
outcome-withdrawn = Отменена клиентом
outcome-expired = { $phase ->
        [confirmed] Срок брони истёк
        [contract] Договор не отправили вовремя
        [awaiting_payment] Чек не пришёл вовремя
       *[other] Никто не ответил вовремя
    }
outcome-moved = Новое время: { $when }
outcome-same-time = Заменена другой записью на то же время
too-late = Этот вопрос уже решён. { $outcome }.
not-approved-closed = <b>Не подтверждено: это время закрыто или уже прошло.</b> Подтверждайте, только если всё равно примете клиента.
not-approved-displaced = <b>Не подтверждено: это время закрыто, и клиенту предложен перенос.</b> Дождитесь ответа, предложите другое время или снова откройте время: команда /off в меню.
not-approved-cramped = <b>Не подтверждено: кабинет или перерыв, нужный для этой записи, занят другой.</b> Сначала одну из них нужно перенести.

## Reasons

why-reject = <b>Почему отклоняем?</b> Причину увидит клиент.
why-cancel = <b>Почему отменяем?</b> Причину увидит клиент.
type-reason = напишите в ответ на это сообщение причину (запись #{ $id }, до { $limit } символов). Её увидит клиент.
reason-taken = Запись #{ $id } { $status ->
        [rejected] отклонена
       *[other] отменена
    }, причина указана.
cancel-anyway = <b>Запись не отменена: за это время она изменилась.</b> { $outcome }. Всё равно отменить?

## Moves

offer-another-time = Другое время
toast-offered = Предложили { DATE($when) }. Ждём ответа клиента.
toast-moved = Запись перенесена на { DATE($when) }.
other-specialist = 👤 { $name }, { $when }: специалист теперь <b>{ $after }</b>, а не { $before }.
price-stays = Цена остаётся прежней: { $price }.
card-move = Заявка на перенос
card-moved = ↪️ Перенесена
card-instead-of = Прежнее время: { $old } (#{ $id })
card-same-time = Вместо #{ $id }, время то же
card-open-move = { $origin ->
        [client] 🔄 Клиент просит перенести на { DATE($when) }{ $changed }
       *[other] 🔄 Клиенту предложено: { $when }{ $changed }. Ждём ответа
    }

## Messages that ring, in reply to a card

aside-nudge = ⏰ <b>Заявка всё ещё ждёт ответа.</b> Ответьте до { DATE($deadline) }.
aside-cancelled = 🔴 <b>Запись отменена клиентом.</b>
aside-late = 🏃 <b>Клиент опаздывает.</b>
aside-cancel-asked = ❗ <b>Клиент просит отменить запись в последний момент.</b> Ответьте в карточке.
aside-phone = 📵 <b>Позвоните клиенту:</b> сообщения бота не доходят. Запись { $status ->
        [pending] ждёт вашего ответа
        [awaiting_payment] ждёт оплаты
        [confirmed] подтверждена
        [rejected] отклонена
        [expired] истекла
       *[other] отменена
    }.
aside-still-displaced = ⚠️ <b>У этой записи нет нового времени.</b> Прежнее закрыто, а заявка на перенос больше не действует. Клиента попросили выбрать снова; перенести можно и с карточки.
to-phone = 📞 <b>Их нет в Telegram, сообщите им сами</b>{ $news ->
        [new_teacher] , что занятие проведёт другой преподаватель:
        [reinstated] , что запись остаётся в силе:
        [retimed] {" "}о новом времени занятия:
        [rezoned] {" "}о новом часовом поясе:
        [new_address] {" "}о новом адресе:
        [new_room] {" "}о новом кабинете или корте:
        [new_link] {" "}о новой ссылке или формате встречи:
       *[other] , что занятие отменено:
    }
to-phone-more = И другие, с более поздними визитами: { $count }. Кому звонить в каждый из дней, покажет /today.
aside-not-accepted = 🔄 <b>Клиенту не подошло другое время.</b> Заявка всё ещё ждёт вашего ответа.
aside-offer-withdrawn = 🔄 <b>Предложение отозвано: это время стало недоступно.</b> Заявка всё ещё ждёт вашего ответа.

## Open requests

requests = { $count ->
        [0] Заявок без ответа нет.
       *[other] Ждут ответа: { $count }
    }

## Entering a booking

new-service = <b>Новая запись.</b> Какая услуга?
nothing-to-enter = { $units ->
        [0] За вами пока нет услуг. Владелец может отметить вас в настройках услуги, в пункте «Кто делает».
       *[other] Услуг с выбором времени здесь нет. Забронировать объект: команда /units в меню.
    }
type-time = напишите в ответ время на { DATE($day) }, например 14:20, или другой день и время: «завтра 9:15».
odd-time = <b>{ $when }</b> — { $why ->
        [past] это время уже прошло.
        [closed] это нерабочее время.
        [off] это занятие закрыто.
       *[far] это через { $days } дн.
    } Всё верно?
sure-typed-move = { $name }: { $old } → <b>{ $when }</b>. Перенести?
sure-typed-time = { $service }: <b>{ $when }</b>. Записать?
odd-time-yes = { $kind ->
        [move] Да, перенести
       *[new] Да, записать
    }
walk-in = Без имени
entered = ✅ <b>Записано</b> · #{ $id }
name-client = ✏️ Имя и телефон
time-is-no-name = Это дата или время, а не имя. Напишите имя клиента, телефон или и то и другое.
type-client = напишите в ответ имя и телефон клиента или что-то одно (запись #{ $id }). Например: Мария Орлова { $example }
new-another = + Ещё одна запись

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
        [booking-running_late] Клиент предупредил об опоздании
        [booking-completed] Состоялась
        [booking-no_show] Отмечена неявка
        [booking-displaced] Время записи закрыто
        [booking-adjusted] { $stand_in ->
            [1] Замена преподавателя
           *[other] Изменена вслед за настройками
        }
        [booking-reinstated] Время записи снова открыто
        [booking-contract_attached] Приложен договор
        [booking-contract_returned] Получен подписанный договор
        [booking-receipt_attached] Отправлен чек
        [booking-receipt_refused] Чек не принят
        [booking-paid] Оплата получена
        [booking-refund_settled] { $refund ->
            [kept] Предоплата удержана
            [unpaid] Оплаты не было
           *[other] Возврат закрыт
        }
        [booking-paid_late] Оплата картой пришла слишком поздно
        [booking-covered] Списано с абонемента
        [booking-credits_returned] Возвращено на абонемент
        [booking-charged] Сумма изменена
        [booking-resized] Длительность изменена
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

## The client's card and link

open-client = 👤 Клиент
attach-link = 🔗 Ссылка для клиента
attach-how = Перешлите клиенту следующее сообщение или отправьте ссылку по СМС. Она одноразовая, действует { $lasts } и открывает запись #{ $id } и остальные визиты этого клиента.
attach-invitation =
    <b>{ $studio }</b>, ваша запись: { $about }.

    Откройте ссылку, чтобы получить напоминание в Telegram, а если планы изменятся — перенести или отменить визит:
    { $url }
attach-needless = Ссылка не нужна: запись уже закончилась или уже есть у клиента в Telegram.
attach-own = Это ссылка для клиента, и она по-прежнему действует. Перешлите её.
attached = <b>{ $studio }</b>: добро пожаловать! Ваша запись теперь в этом чате, открыть её можно командой /my.
