### The waitlist. An offer is not a booking, and never reads like one.

## Joining and leaving

waitlist-day = 🔔 Лист ожидания на { DATE($day) }
waitlist-any-day = 🔔 Лист ожидания на любой день
pick-day-or-wait = Выберите день. Где стоит ×, всё занято, но можно встать в лист ожидания.
on-waitlist =
    🔔 <b>Вы в листе ожидания</b>
    { $wish }

    Если время освободится, мы предложим его здесь, в порядке очереди.
wish-any-day = любой день
wish-dropped = Услуга, которой больше нет
part-any = в любое время
part-morning = до полудня
part-afternoon = с полудня до пяти
part-evening = после пяти
my-entry = 🔔 { $wish }
leave-waitlist = Больше не ждать
left-waitlist = Вы больше не в листе ожидания.
wait-paused = ⚠️ У вас уже максимум записей, поэтому предложений не будет, пока одна из них не пройдёт или не отменится.
wait-ended = 🔔 <b>Простите, времени на услугу «{ $service }», которого вы ждали, больше нет в расписании</b>, поэтому ожидание закончилось.
wait-moved = 🕒 <b>У занятия «{ $service }», которого вы ждёте, новое время:</b> { $when } ({ $zone }). Место в листе ожидания за вами.
ask-contact-to-wait = Чтобы потом занять время одним нажатием, отправьте свой номер кнопкой внизу или напишите его, например { $example }.
phone-saved-to-wait = Спасибо. Напишем сюда, если время освободится.

## An offer, to the visitor

offer-waitlist = 🔔 <b>Освободилось время. Хотите записаться?</b>
offer-until = { $origin ->
        [waitlist] Ждём ответа до { DATE($deadline) }. Потом предложим это время другому.
       *[other] Придержим его до { DATE($deadline) }.
    }
accept = Подходит
decline = Не подходит
offer-declined = Хорошо, { $when } мы за вами больше не держим.
offer-over = Это предложение больше не действует.
offer-lapsed = ⌛ Предложение ({ $when }) больше не действует.
still-waiting = Вы остаётесь в листе ожидания.
still-waiting-for-others = Вы остаётесь в листе ожидания на другое время.
no-longer-waiting = В листе ожидания вас больше нет, но можно записаться снова.

## To staff

queue = { $count ->
        [0] В листе ожидания никого нет.
       *[other] <b>В листе ожидания: { $count }</b>
    }
queue-entry = { $place }. <b>{ $name }</b> · { $wish } · ждёт с { DATE($since) }
someone-fits = 🔔 <b>Есть время для клиента из листа ожидания.</b> Выберите, кому его предложить.
make-offer = Предложить: { $name }, { $when }
offer-made = Предложено: { $name }, { $when }.
offer-history = История предложений
offers = { $count ->
        [0] Предложений ещё не было.
       *[other] <b>Всего предложений: { $count }</b>
    }
offer-outcome = Отправлено { DATE($made) }: { $outcome ->
        [accepted] принято
        [declined] клиент отказался
        [withdrawn] отозвано
        [open] ждём ответа
       *[unanswered] без ответа
    }
card-from-waitlist = 🔔 Из листа ожидания
