### A client's way to a booking, and their own bookings. The word for a final yes appears only once a booking has had one.

## Arriving

use-link = Чтобы записаться, откройте ссылку студии или отсканируйте её QR-код.
by-staff-only = Здесь записывают сотрудники. Напишите, что вам нужно, и я передам.
pick-language = На каком языке вам удобнее?
book = Записаться
my-bookings = Мои записи
from = от { $least }
any-place = Любой свободный
pick-place = Какой выбрать?
also-free = Ещё свободно:
price-that-day = В это время: { $price }
last-time = В прошлый раз: { $what }.
book-again = 🔁 Повторить запись

## Picking a time

pick-service = На что вас записать?
pick-service-with = Специалист: { $who }. На что вас записать?
pick-time = Выберите время:
pick-day = Выберите день:
pick-specialist = К кому вас записать?
pick-specialist-staff = К кому записать?
day-in-zone = { $day } ({ $zone })
any-specialist = Любой специалист
calendar = 📅 Календарь
nothing-on-day = На { DATE($day) } свободного времени нет. Вот ближайший день, где оно есть.
nothing-free = Увы, по { DATE($day) } включительно всё занято.
nothing-else-on-day = На { DATE($day) } другого времени нет. Вот ближайший день, где оно есть.
nothing-else-free = Увы, по { DATE($day) } включительно другого времени нет.
add-service = + Ещё услуга
pick-addition = Что добавить к этому визиту?

## Picking a time, for staff

enter-now = ⚡ Сейчас
enter-typed = ✏️ Ввести время
moving-staff = { $name }: выберите другое время. Прежнее: { $when }

## Seats in a class

seats-left = { $time } · { seats }
session-waitlist = { $time } · 🔔 Ждать место
session-full = { $time } · мест нет
seat-more = + Ещё место
seat-fewer = − Убрать место
another-seat = Занять ещё место

## A held time

held-until = ⏳ Придержим { $unit ->
        [0] это время
       *[other] этот объект
    } для вас до { $time }.
held-confirm = ⏳ Придержим { $unit ->
        [0] это время
       *[other] этот объект
    } для вас до { $time }. { $approval ->
        [manual] Нажмите «Подтвердить», чтобы отправить заявку.
       *[other] Осталось нажать «Подтвердить».
    }
confirm = Подтвердить
not-sent-yet = ⏳ { $unit ->
        [0] Время
       *[other] Объект
    } всё ещё за вами, но остался ещё один шаг: { $what }.
add-comment = 💬 Комментарий
for-other = Записать другого
for-me = Записать себя
change-name = Изменить имя
change-phone = Изменить телефон
share-phone = 📱 Отправить мой номер
ask-contact = Последний шаг: отправьте свой номер кнопкой внизу или напишите его, например { $example }.
ask-comment = Что нам нужно знать заранее? Напишите здесь.
ask-guest = Кто придёт? Напишите имя и, если хотите, телефон: Мария Орлова { $example }
ask-name = Как к вам обращаться? Напишите здесь.
ask-phone = Напишите номер телефона, например { $example }.
whose-phone = Осталось одно нажатие: «{ $name }» — это имя?
phone-of-nobody = Нет, просто мой номер
phone-of-me = Я — { $name }
phone-of-guest = Придёт другой человек: { $name }
phone-saved = Спасибо, номер записали.
request-sent = Спасибо, заявка отправлена.
request-done = Спасибо, готово.
have-request = Спасибо, ваша заявка уже у нас. Посмотреть её: /my.
no-time-held = Спасибо. Теперь выберите, пожалуйста, время.
terms-changed = <b>Пока вы выбирали, условия изменились.</b> Пожалуйста, проверьте их.
same-time = ⚠️ <b>На это время у вас уже есть запись:</b> { $other }.
hold-lapsed = ⌛ Мы больше не держим для вас этот вариант: { DATE($when) }.
hold-over = Этот вариант больше не действует.
hold-not-sent = Эта запись не была оформлена.
move-not-sent = Запись не была перенесена на это время.
offer-not-accepted = Это предложение не было принято.
offer-not-needed = Это предложение больше не действует.
answer-questions = 📝 { $count ->
        [one] Ответить на вопрос студии
       *[other] Ответить на вопросы студии
    }
ask-question =
    <b>{ $question }</b>

    Вопрос { $place } из { $count }. Напишите ответ здесь.
skip = Пропустить

## A booking, by its status

client-pending = 🟡 <b>Заявка получена</b>
client-confirmed = 🟢 <b>Запись подтверждена</b>
client-completed = ✔️ <b>Спасибо, что пришли</b>
client-no_show = <b>Визит не состоялся</b>
client-rejected = 🔴 <b>К сожалению, мы не можем принять эту заявку</b>
client-cancelled = 🔴 <b>Запись отменена</b>
client-expired = ⌛ <b>Простите, мы не успели ответить</b>, поэтому заявка закрыта.
client-offer-not-taken = ⌛ <b>Заявка закрыта</b>: вы не приняли время, которое студия предложила взамен.
client-displaced-ended = ⌛ <b>Простите, что не смогли принять вас в это время.</b> О другом мы не договорились, поэтому запись закрыта. Будем рады записать вас снова.
answer-follows = Студия ответит здесь до { DATE($deadline) }.
answer-is-yours = Студия предложила другое время. Пожалуйста, ответьте до { DATE($deadline) }.
reminder = ⏰ <b>Напоминаем о визите</b>
another-time = Выбрать другое время
coming = Приду
running-late = Опаздываю
see-you = 👍 Спасибо, ждём вас!
told-late = 🏃 Мы предупредили студию, что вы опаздываете. Если хотите, напишите здесь, на сколько.

## Moving, and a time that staff propose

move = Перенести
moving = Переносим ваш визит с { DATE($when) }
moving-to = <b>Перенести визит с { DATE($old) } на это время?</b>
price-changes = 💳 В это время цена другая: <b>{ $after }</b> вместо { $before }.
move-pending = 🟡 <b>Заявка на перенос получена</b>
move-old-stays = А пока за вами остаётся прежнее время: { $old }.
move-confirmed = 🟢 <b>Визит перенесён, запись подтверждена.</b> Прежняя запись на { DATE($old) } больше не действует.
move-same-time = 🟢 <b>Запись подтверждена, время прежнее.</b> Вот как она выглядит теперь.
move-made = 🔄 <b>Визит перенесён.</b> Прежняя запись на { DATE($old) } больше не действует.
move-made-same-time = 🔄 <b>Запись изменилась, время прежнее.</b>
move-left-to-pay = 💳 Осталось оплатить.
move-failed = { $status ->
        [rejected] 🔴 <b>К сожалению, перенести визит на это время не получится</b>
        [expired] ⌛ <b>Простите, мы не успели ответить</b> о переносе на это время
       *[other] <b>Заявка на перенос больше не действует</b>
    }
move-nothing-changed = Ваша запись на { DATE($old) } остаётся в силе.
move-still-off = ⚠️ <b>Запись на { DATE($old) } сохранить не получится</b>, поэтому не приходите в это время. Пожалуйста, выберите другое.
move-waits = 🔄 Вы попросили перенести визит на { DATE($when) }. Студия ещё не ответила.
offer-waits = ⏳ Взамен мы держим для вас время: { DATE($when) }.
see-offer = Открыть предложение
move-ends-too = 🔄 Вы попросили перенести визит на { DATE($when) }. Если отмените запись, отменится и эта заявка.
client-moved-away = <b>Этот визит перенесён на { DATE($when) }</b>
client-moved-since = После того сообщения визит перенесли, поэтому кнопка ничего не изменила. Вот ваша действующая запись.
sure-withdraw-move = <b>Отозвать заявку на перенос?</b> Прежнее время останется за вами.
sure-withdraw-forced = <b>Отозвать заявку на перенос?</b> В прежнее время мы всё равно не сможем вас принять.
offer-proposal = 🔄 <b>Студия предлагает другое время</b> вместо { DATE($old) }.
offer-accepted = Спасибо, ответ получен.
proposal-declined = Спасибо, мы передали студии, что другое время вам не подходит.

## To a client whose time is closed

offer-rescue = 😔 <b>Простите, запись на { DATE($old) } в прежнем виде сохранить не получится.</b> Подойдёт ли такой вариант?
offer-for-request = 😔 <b>Простите, заявку на { DATE($old) } в прежнем виде принять не получится.</b> Подойдёт ли такой вариант? Студии ещё нужно будет его подтвердить.
client-displaced = 😔 <b>Простите, мы не сможем принять вас в это время.</b> Выберите другое или отмените запись.
move-needed = 😔 <b>Простите, мы не сможем принять вас { DATE($old) }.</b> Ваша заявка на перенос на это время остаётся в силе.
reinstated = <b>Хорошие новости: ваша запись остаётся в силе</b>

## Cancelling

sure-cancel = <b>Отменить эту запись?</b>
sure-late = <b>Меньше чем за { $lead } до начала</b> отменить запись можно только с согласия студии. Попросить об отмене?
yes-cancel = Да, отменить
yes-ask = Да, попросить
cancel-asked = Мы передали студии просьбу об отмене. Пока нет ответа, запись в силе.
kept = <b>Студия не может отменить запись так поздно</b>, она остаётся в силе.

## My bookings and details

my-list = Ваши предстоящие записи:
my-none = У вас нет предстоящих записей.
my-details = Мои данные
no-phone = пока не указан
profile =
    <b>Ваши данные · { $studio }</b>
    Имя: { $name }
    Телефон: { $phone }
