### Closing a visit out: its length, and what it costs in the end.

## On the card

card-charged = 💰 Итого: <b>{ $amount }</b>
card-sum-open = 💰 <b>Итоговая сумма не указана:</b> { $amount }
card-instead = Вместо этого сделано: { $service }
card-extras = Сделано дополнительно: { $services }
card-discount = Скидка: { $amount }
card-left = Осталось доплатить: <b>{ $amount }</b>
card-nothing-left = Доплачивать не нужно
card-overpaid = ↩️ Предоплата больше суммы к оплате на <b>{ $amount }</b>
set-sum = 💰 Указать сумму
other-sum = Другая сумма
other-service = Другая услуга
discount = Скидка
agreed-sum = Как в записи
resize = Изменить длительность

## Questions

type-sum = сколько в итоге стоил визит #{ $id }, { $name }? Напишите сумму в ответ на это сообщение.
type-sum-deposit = Вместе с предоплатой { $amount }.
type-sum-pass = Без того, что оплачено абонементом.
which-discount = <b>Какая скидка?</b> Выберите или напишите сумму либо процент со знаком %.
no-discount = Без скидки
discount-typed = ✏️ Другая
type-discount = какая скидка на визит #{ $id }, { $name }? Ответьте суммой, например 300, или процентом, например 12%.
which-service-done = <b>Какую услугу оказали?</b>
how-done = <b>{ $service }.</b> Дополнительно или вместо записанной?
done-as-well = Дополнительно
done-instead = Вместо
which-length = <b>Сейчас визит заканчивается в { $end }.</b> На сколько изменить?
toast-resized = Теперь окончание в { $end }.
resized = 🕒 <b>Время окончания визита изменилось</b>

## Figures and settings

figures-passes = Из них абонементы: { $amount }
figures-deposits = Из них удержанная предоплата: { $amount }
figures-shares = доля { $least }–{ $most }%: <b>{ $amount }</b>
figures-share = доля { $percent }%: <b>{ $amount }</b>
field-share = Доля
field-share-hint = Какой процент от стоимости своих визитов получает специалист? Доля появится в /figures, и специалист сможет видеть там свою строку. Первая доля считается и за прошлые недели, а изменённая — с сегодняшнего дня.
