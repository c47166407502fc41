### Passes: so many visits for one price.

## What a pass is, and what is left on it

passes = 🎟 Абонементы
pass-mark = 🎟 { $name }
pass-visits = { $count ->
        [one] { $count } визит
        [few] { $count } визита
       *[other] { $count } визитов
    }
pass-for = Услуги: { $services }
pass-valid = Срок со дня покупки: { $valid }
pass-left = 🎟 Остаток по абонементу «{ $name }»: { $left } из { $visits }
pass-left-until = 🎟 Остаток по абонементу «{ $name }»: { $left } из { $visits }, по { $until }
pass-ended = 🎟 Абонемент «{ $name }» действовал по { $until }, остаток: { $left } из { $visits }
pass-ordered = 🎟 Абонемент «{ $name }» заказан, но ещё не оплачен
pass-checking = 🎟 Абонемент «{ $name }»: чек ждёт проверки
pass-cancelled = 🎟 Абонемент «{ $name }» аннулирован

## On a client’s booking

pass-pays = { $count ->
        [1] Визит оплачивается абонементом.
       *[other] Визит оплачивается абонементом, списание: { $count }.
    }
pass-pays-part = Абонемент покрывает часть, списание: { $count }.{ $known ->
        [0] {""}
       *[other] {" "}Доплата: { $rest }.
    }
pass-credit-used = { $count ->
        [1] Визит списан с абонемента.
       *[other] С абонемента списано визитов: { $count }.
    }
pass-credit-back = Визит возвращён на абонемент.
pass-not-used = Этот визит больше не оплачивается абонементом.
pass-moves-too = 🎟 Абонемент действует и для нового времени.
pass-too-short = 🎟 Абонемент «{ $name }» действует по { $until }, поэтому этот визит он не покрывает.
pass-comes-back = 🎟 Визит вернётся на абонемент.
pass-at-stake = 🎟 До начала осталось мало времени, поэтому визит спишется с абонемента, даже если вы не придёте.
pass-news = 🎟 <b>Об абонементе</b>
pass-another = 🎟 Купить новый абонемент
series-on-pass = 🎟 По абонементу: { $covered } из { $total }.

## Buying one

pass-pick = Какой выбираете?
pass-none-on-sale = Чтобы купить абонемент, просто напишите сюда.
pass-buy = Купить: { $name }
pass-gone = Этот абонемент больше не продаётся.
pass-pay = К оплате: <b>{ $amount }</b>.
pass-receipt-sent = 🧾 <b>Чек получен.</b> Студия проверит его и ответит здесь.
pass-news-sold = ✅ <b>Абонемент готов.</b> Записывайтесь как обычно: визиты спишутся сами.
pass-news-extended = <b>Абонемент продлён</b>
pass-news-cancelled = <b>Студия аннулировала абонемент.</b> Ваши записи в силе, но по обычной цене.
pass-news-ends = ⏳ <b>Абонемент скоро закончится</b>
pass-covers-booked = Им уже оплачены ваши текущие записи: { $count }.

## For staff

sell-pass = 🎟 Продать абонемент
pass-sell-which = Какой абонемент?
pass-sell-sure = Оплата получена? Абонемент начнёт действовать сегодня и покроет уже сделанные записи.
pass-sell-yes = Да, оплачен
pass-sold = ✅ <b>Абонемент продан</b>
pass-extend = Продлить
pass-extend-until = <b>По какой день?</b>
pass-cancel = Аннулировать
pass-cancel-sure = <b>Аннулировать абонемент?</b> Будущие записи останутся в силе, по обычной цене.{ $paid ->
        [0] {""}
       *[other] {" "}Оплата попадёт в список возвратов.
    }
pass-cancel-yes = Да, аннулировать
pass-refund = ↩️ Закрыть возврат
document-pass-receipt = 🧾 <b>Чек на { $amount }</b> за абонемент «{ $name }»
receipt-reused-for-pass = ⚠️ <b>Этот чек уже присылали, за абонемент.</b>
card-on-pass = { $count ->
        [1] По абонементу
       *[other] По абонементу, списано: { $count }
    }
use-pass = 🎟 Списать с абонемента
return-credit = 🎟 Вернуть на абонемент
client-kept-for-money = 🔒 Клиент просил удалить данные. Имя и телефон удалятся, когда закончится абонемент или будет закрыт возврат.
erase-stays-pass = Имя и телефон останутся, пока на абонементе есть визиты или не закрыт возврат.
forget-stays-pass = У вас есть абонемент или невозвращённые деньги: { $studios }. Чтобы они не пропали, там останутся ваши имя и телефон. Я удалю их, когда абонемент закончится или деньги вернут.

## Settings

section-pass = Абонементы
section-pass-hint = Абонемент — это несколько визитов за одну цену. Его можно продать из карточки клиента, или клиент купит его сам.
section-pass-add = + Добавить абонемент
section-pass-new = Новый абонемент
field-visits = Визитов
field-visits-hint = На сколько визитов он рассчитан?
field-pass_price = Цена
field-pass_price-hint = Напишите цену всего абонемента, например 15 000. В проданных абонементах условия не меняются.
field-pass_services = Услуги
field-pass_services-hint = На какую услугу он действует? Когда абонемент добавлен, можно отметить несколько.
field-valid = Срок
field-valid-hint = Сколько он действует со дня продажи?
unset-valid = бессрочно
field-pass_pay_to = Реквизиты
field-pass_pay_to-hint = Напишите, куда переводить деньги, или дайте ссылку на оплату. Тогда клиенты смогут купить его сами и прислать чек.
pass-desk-only = Пока его продают только сотрудники, из карточки клиента в /clients. Чтобы клиенты покупали сами, укажите реквизиты.
needs-a-service = Абонемент должен действовать хотя бы на одну услугу.
mistake-unknown-service = Услуги «{ $text }» нет.{ $guesses ->
        [0] {""}
       *[other] {" "}Может быть, «{ $near }»?
    }
mistake-pass-for-unit = «{ $text }» — это бронь объекта, абонемент на неё не действует.
