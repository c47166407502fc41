### Programs, contracts, receipts and refunds.

## Before asking

pick-program = Какие условия вам подходят?
program-free = Без предоплаты.
program-pay = 💳 Предоплата { $amount }. Когда попросим её внести, у вас будет { $within }.
program-pay-visit = 💳 Предоплата { $amount }. Когда попросим её внести, у вас будет { $within }, но оплатить нужно до начала визита.
program-contract = 📄 Сначала мы пришлём договор.
program-keeps = 🔒 Срок брони: { $keeps }.
program-refunds = ↩️ { $policy }

## Paying

client-awaiting_payment = 💳 <b>Заявка одобрена. Осталось оплатить.</b>
client-contract-coming = 📄 <b>Заявка одобрена.</b> Готовим договор: пришлём его сюда вместе с реквизитами для оплаты.
client-receipt-sent = 🧾 <b>Чек получен.</b> Студия проверит его и ответит здесь. Пока идёт проверка, ничего не отменится.
client-receipt-doubted = 🧾 <b>Студия просит прислать другой чек</b>
pay-by = Оплатите, пожалуйста, <b>{ $amount }</b> до { DATE($deadline) }.
ask-where-to-pay = Чтобы узнать, куда платить, просто напишите сюда.
send-receipt = После оплаты пришлите сюда фото или PDF чека.
pay-soon = ⏳ <b>Мы всё ещё ждём чек</b>
file-unnamed = ⏳ <b>Чек нужен до { DATE($deadline) }.</b> Вы присылали файл, но студия его пока не получила.
client-paid = 💳 Предоплата внесена: { $amount }.
payment-moves-too = { $by_card ->
        [1] 💳 Оплата перейдёт на новое время.
       *[other] 🧾 Ваш чек у нас, и оплата перейдёт на новое время.
    }
receipt-again = 🧾 Этот чек у нас уже есть.
receipt-for-which = Что это за файл? Пока вы не выберете, он никуда не отправлен.
is-receipt-for = 🧾 Чек: { $about }
is-signed-for = 📄 Подписанный договор: { $about }
receipt-too-late = 🧾 <b>Чек получен, но эта запись к тому времени уже не действовала.</b>
refund-if-cancelled = ↩️ После отмены студия решит вопрос с возвратом оплаты, и мы напишем вам здесь. Автоматически деньги не возвращаются.
refund-follows = По поводу оплаты с вами свяжется студия.
client-refund-settled = ↩️ <b>Студия вернула оплату за эту запись</b>
client-refund-kept = <b>Предоплата за эту запись остаётся у студии</b>
client-refund-unpaid = <b>Студия не нашла оплату за эту запись</b>, поэтому возвращать нечего. Если вы всё же платили, напишите сюда.
client-ran-out = ⌛ <b>{ $phase ->
        [confirmed] Срок брони истёк
        [contract] Простите, мы не успели прислать договор
        [card] Оплата не пришла вовремя
       *[other] Чек не пришёл вовремя
    }</b>, поэтому бронь снята.
your-contract = 📄 Ваш договор: { $about }. Подписанный можно прислать в ответ на это сообщение.
return-signed = 📄 Отправить подписанный договор
ask-signed = Пришлите сюда подписанный договор: файл или фото.
send-file-again = Пришлите файл ещё раз, пожалуйста.
file-attached = { $kind ->
        [signed] Спасибо, подписанный договор передан студии.
        [contract] Договор приложен к записи #{ $id }.
       *[receipt] Чек приложен к записи #{ $id }.
    }

## Why another receipt is needed, which the client reads as it is

doubt-unreadable = Чек не читается
doubt-amount = Сумма не совпадает
doubt-missing = Платёж не поступил
doubt-other = ✏️ Другая причина

## On the card

card-awaiting_payment = Ждёт оплаты
card-program = 💳 { $program }
card-needs-contract = 📄 <b>Пришлите договор ответом на эту карточку.</b>
card-paid-receipt = Оплата получена { DATE($when) } · { $who }
card-receipt-reused = ⚠️ <b>Этот чек уже присылали, к записи #{ $id }.</b>
card-receipt-refused = 🧾 Последний чек не принят: { $why }
card-refund-due = ↩️ <b>Нужно решить вопрос с возвратом</b>
card-refund-settled = ↩️ Возврат закрыт: { $who }
card-refund-kept = 💳 Оплата удержана · { $who }
card-refund-unpaid = 💳 Оплаты не было · { $who }
card-refund-rebooked = ↩️ Оплата перенесена на новую запись
outcome-awaiting_payment = Ждём чек до { DATE($deadline) }. Если платят наличными, пришлите фото чека ответом на карточку
outcome-desk-attaches = { $needs ->
        [contract] Владелец или администратор должен отправить договор до { DATE($deadline) }
       *[receipt] Ждём чек до { DATE($deadline) }. Если платят наличными, передайте чек владельцу или администратору
    }
outcome-needs-contract = Отправить договор до { DATE($deadline) }
outcome-receipt = 🧾 Чек пришёл { DATE($when) }, ждёт проверки
paid = Оплата получена
doubt = Чек не подходит
documents = 📎 Файлы
settle = Возврат закрыт
keep-deposit = Удержать предоплату
nothing-paid = Оплаты не было
rebook = Записать заново
toast-settled = { $refund ->
        [settled] Отмечено: возврат сделан.
        [kept] Отмечено: предоплата удержана.
        [unpaid] Отмечено: оплаты не было.
       *[other] Возвращать здесь нечего.
    }

## Checking receipts and contracts

why-doubt = <b>Что не так с чеком?</b> Причину увидит клиент.
type-doubt = напишите в ответ, что не так с чеком к записи #{ $id }. Это увидит клиент.
doubt-taken = Попросили другой чек к записи #{ $id }.
files-erased = Файлы удалены вместе с данными клиента.
document-receipt = 🧾 <b>Чек на { $amount }</b>
document-to-check = 🧾 <b>Чек на { $amount }.</b> Проверьте его и ответьте в карточке.
document-contract = 📄 <b>Договор</b>
document-signed = 📄 <b>Подписанный договор</b>
document-late = ⚠️ Эта запись уже не действует. В карточке можно записать клиента заново или закрыть возврат.
which-kind = Что это за файл к записи #{ $id }?
is-receipt = Чек
is-contract = Новый договор

## Messages that ring, in reply to a card

aside-receipt = ⏰ <b>Чек всё ещё ждёт проверки.</b>
aside-contract = ⏰ <b>Клиент всё ещё ждёт договор.</b> Отправьте его до { DATE($deadline) }.
aside-ran-out = ⌛ <b>Бронь снята.</b> { $outcome }.

## Refunds

refunds = { $count ->
        [0] Незакрытых возвратов нет.
       *[other] <b>Незакрытых возвратов: { $count }</b>
    }
