### Units, and the deals in which they are reserved.

## The board

board-count = Свободно: { $free } из { $count }
unit-state-free = свободно
unit-state-reserved = резерв
unit-state-booked = бронь
unit-state-sold = продано
board-only-free = Только свободные
board-all = Показать все
board-find = 🔎 Найти
ask-unit = Напишите номер или несколько слов для поиска.
type-unit = напишите в ответ номер или несколько слов для поиска.
board-found = { $count ->
        [0] Ничего не нашлось.
       *[other] Найдено: { $count }. Показано: { $shown }.
    }

## To the client

one-reservation = У вас здесь уже есть бронь или сделка, а одновременно можно только одну. Чтобы выбрать другое, отмените её или свяжитесь с нами.
kept-until = 🔒 Бронь действует до { DATE($deadline) }.
ends-soon = ⏳ <b>Срок брони скоро истечёт.</b> Чтобы продлить её, свяжитесь с нами.
extended = 🔒 <b>Бронь продлена</b>
client-unit-confirmed = 🟢 <b>Бронь подтверждена</b>
client-unit-cancelled = 🔴 <b>Бронь отменена</b>
sure-cancel-unit = <b>Отменить бронь?</b>
client-on-sale = 🎉 <b>Переходим к оформлению покупки.</b>
client-sold = 🎉 <b>Сделка завершена. Поздравляем с покупкой!</b>
client-unsold = 🔴 <b>Сделка отменена</b>
another-unit = Что свободно

## On the card

extend = Продлить
complete = Завершить
open-deal = Сделка
sure-complete = <b>Завершить бронь и перейти к продаже?</b> Объект останется занятым.
outcome-kept = Бронь до { DATE($deadline) }{ $extensions ->
        [0] {""}
       *[other] , продлений: { $extensions }
    }
outcome-on-sale = Переход к продаже · { $who }
outcome-unsold = Сделка отменена, объект снова свободен
aside-ends-soon = ⏳ <b>Бронь истекает { DATE($deadline) }.</b> Продлите или завершите её в карточке.
toast-rebooked = Новая запись: #{ $id }.

## Deals

units = Объекты
deals = Сделки
pick-board = Какие объекты и на каких условиях?
no-units = Здесь нет объектов для брони.
open-deals = { $count ->
        [0] Открытых сделок нет.
       *[other] <b>Открытых сделок: { $count }</b>
    }
new-deal = + Новая сделка
new-client = + Новый клиент
reserve-for = <b>{ $unit }.</b> Для кого бронируем?
type-buyer = напишите в ответ имя и телефон клиента: Мария Орлова { $example }. Паспортные данные — только в договоре.
deal = <b>Сделка { $id }</b> · { $stage }
deal-agent = Агент: { $name }
stage-application = заявка
stage-booking = бронь
stage-sale = продажа
stage-completed = завершена
stage-cancelled = отменена
reserve-unit = Забронировать объект
open-card = Открыть карточку
drop-reservation = Отменить бронь
complete-deal = Объект продан
cancel-deal = Отменить сделку
sure-deal-complete = <b>Завершить сделку { $id } и отметить, что объект продан?</b> Отменить это будет нельзя.
sure-deal-cancel = <b>Отменить сделку { $id }?</b> Бронь снимется, объект освободится.
deal-event = { $type ->
        [deal-opened] сделка открыта
        [deal-completed] продано
        [deal-cancelled] сделка отменена
        [booking-created] резерв
        [booking-approved] одобрено
        [booking-rejected] отклонено
        [booking-contract_attached] приложен договор
        [booking-contract_returned] договор подписан
        [booking-receipt_attached] приложен чек
        [booking-receipt_refused] запрошен другой чек
        [booking-paid] оплата получена
        [booking-confirmed] бронь
        [booking-extended] продлено
        [booking-completed] переход к продаже
        [booking-expired] срок истёк
        [booking-cancelled] отменено
        [booking-unit_released] объект освобождён
        [booking-refund_settled] возврат закрыт
       *[other] изменено
    }
