### Moving a booking, and offers of another time.

## To the client

move = Перенести
moving = Переносим ваш визит с { DATE($when) }
moving-to = <b>Перенести визит с { DATE($old) } на это время?</b>
move-pending = 🟡 <b>Заявка на перенос получена</b>
move-old-stays = А пока за вами остаётся прежнее время: { $old }.
move-confirmed = 🟢 <b>Визит перенесён, запись подтверждена.</b> Прежняя запись на { DATE($old) } больше не действует.
move-failed = { $status ->
        [rejected] 🔴 <b>К сожалению, перенести визит на это время не получится</b>
        [expired] ⌛ <b>Простите, мы не успели ответить</b> о переносе на это время
       *[other] <b>Заявка на перенос отозвана</b>
    }
move-nothing-changed = Ваша запись на { DATE($old) } остаётся в силе.
client-moved-away = <b>Этот визит перенесён на { DATE($when) }</b>
sure-withdraw-move = <b>Отозвать заявку на перенос?</b> Прежнее время останется за вами.
offer-proposal = 🔄 <b>Студия предлагает другое время</b> вместо { DATE($old) }.
offer-accepted = Спасибо, ответ получен.
proposal-declined = Спасибо, мы передали студии, что другое время вам не подходит.
refusal-cannot_move = Так перенести нельзя: время то же самое, или это заявка на перенос, которая ещё ждёт ответа.
reason-moved = Перенос на другое время
reason-superseded = Больше не требуется

## To staff

moving-staff = { $name }: выберите другое время. Сейчас: { $when }
offer-another-time = Другое время
toast-offered = Предложили { DATE($when) }. Ждём ответа клиента.
toast-moved = Запись перенесена на { DATE($when) }.
card-move = Заявка на перенос
card-moved = ↪️ Перенесена
card-instead-of = Прежнее время: { $old } (#{ $id })
card-open-move = { $origin ->
        [client] 🔄 Клиент просит перенести на { DATE($when) }
       *[other] 🔄 Клиенту предложено: { $when }. Ждём ответа
    }
outcome-moved = Новое время: { $when }
aside-not-accepted = 🔄 <b>Клиенту не подошло другое время.</b> Заявка всё ещё ждёт вашего ответа.
refusal-time_off = { $resource }: время закрыто, { $when }.
