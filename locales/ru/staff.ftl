### What staff read.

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
card-cancel-asked = ❗ <b>Клиент просит отменить запись</b>
no-longer-here = В этом чате записи больше не показываются.
approve = Подтвердить
reject = Отклонить
cancel-as-asked = Отменить
keep = Оставить в силе

## How a booking stands. $known is 0 when no person made it so. These also appear in toasts.

outcome-pending = Ответить до { DATE($deadline) }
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
outcome-rejected = Отклонена: { $who }
outcome-cancelled = { $known ->
        [0] Отменена
       *[other] Отменена: { $who }
    }
outcome-withdrawn = Отменена клиентом
too-late = Этот вопрос уже решён. { $outcome }.

## Reasons

why-reject = <b>Почему отклоняем?</b> Причину увидит клиент.
why-cancel = <b>Почему отменяем?</b> Причину увидит клиент.
type-reason = напишите в ответ на это сообщение причину (запись #{ $id }, до { $limit } символов). Её увидит клиент.
reason-not-taken = Запись #{ $id } не изменилась. Чтобы указать причину, сами нажмите «Отклонить» или «Отменить» в карточке и ответьте на новый вопрос от своего имени.
reason-taken = Запись #{ $id } { $status ->
        [rejected] отклонена
       *[other] отменена
    }, причина указана.

## Messages that ring, in reply to a card

aside-nudge = ⏰ <b>Заявка всё ещё ждёт ответа.</b> Ответьте до { DATE($deadline) }.
aside-cancelled = 🔴 <b>Запись отменена клиентом.</b>
aside-cancel-asked = ❗ <b>Клиент просит отменить запись в последний момент.</b> Ответьте в карточке.
aside-phone = 📵 <b>Позвоните клиенту:</b> сообщения бота не доходят. Запись { $status ->
        [pending] ждёт вашего ответа
        [awaiting_payment] ждёт оплаты
        [confirmed] подтверждена
        [rejected] отклонена
        [expired] истекла
       *[other] отменена
    }.

## Lists

requests = { $count ->
        [0] Заявок без ответа нет.
       *[other] Ждут ответа: { $count }
    }

## To the owner

chat-lost = ⚠️ { $studio }: не получается писать в рабочую группу, поэтому заявки будут приходить вам сюда. Добавьте меня в группу снова — и они вернутся туда.
undelivered = ⚠️ Не удалось отправить { $known ->
        [0] сообщение
       *[other] сообщение о записи #{ $id }
    }, повтора не будет: { $error }
