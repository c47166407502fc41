### What visitors and clients read. The word for a final yes appears only once a booking has had one.

## Arriving

use-link = Чтобы записаться, откройте ссылку студии или отсканируйте её QR-код.
unknown-link = Эта ссылка не работает. Попросите новую у того, кто её прислал.
help =
    Выберите услугу и время, оставьте номер телефона. Ответ придёт сюда, а перед визитом мы напомним.

    /start — записаться
    /my — посмотреть или изменить записи
    /language — Русский или English
stray = Я бот для записи и лучше всего понимаю кнопки. Что хотите сделать?
pick-language = На каком языке вам удобнее?
book = Записаться
my-bookings = Мои записи

## Picking a time

pick-service = На что вас записать?
pick-service-with = Специалист: { $who }. На что вас записать?
pick-time = Выберите время:
pick-day = Выберите день:
pick-specialist = К кому вас записать?
day-in-zone = { $day } ({ $zone })
any-specialist = Любой специалист
calendar = 📅 Календарь
nothing-on-day = На { DATE($day) } свободного времени нет. Вот ближайший день, где оно есть.
nothing-free = Увы, по { DATE($day) } включительно всё занято.

## A held time

held-until = ⏳ Придержим { $unit ->
        [0] это время
       *[other] этот объект
    } для вас до { $time }.
held-confirm = ⏳ Придержим { $unit ->
        [0] это время
       *[other] этот объект
    } для вас до { $time }. Осталось отправить заявку.
confirm = Отправить заявку
not-sent-yet = Заявка ещё не отправлена.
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
phone-saved = Спасибо, номер записали.
request-sent = Спасибо, заявка отправлена.
have-request = Спасибо, ваша заявка уже у нас. Посмотреть её: /my.
no-time-held = Спасибо. Теперь выберите, пожалуйста, время.
terms-changed = <b>Пока вы выбирали, условия изменились.</b> Пожалуйста, проверьте их.
hold-lapsed = ⌛ Мы больше не держим для вас то, что вы выбрали: { DATE($when) }.
hold-over = Этот выбор больше не действует.

## A booking, by its status

client-pending = 🟡 <b>Заявка получена</b>
client-confirmed = 🟢 <b>Запись подтверждена</b>
client-completed = ✔️ <b>Спасибо, что пришли</b>
client-no_show = <b>Визит не состоялся</b>
client-rejected = 🔴 <b>К сожалению, мы не можем принять эту заявку</b>
client-cancelled = 🔴 <b>Запись отменена</b>
client-expired = ⌛ <b>Простите, мы не успели ответить</b>, поэтому заявка закрыта.
answer-follows = Студия ответит здесь до { DATE($deadline) }.
reminder = ⏰ <b>Напоминаем о визите</b>
another-time = Выбрать другое время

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

## More than the shortest path

from = от { $least }
last-time = В прошлый раз: { $what }.
book-again = 🔁 Повторить запись
add-service = + Ещё услуга
pick-addition = Что добавить к этому визиту?
answer-questions = 📝 { $count ->
        [one] Ответить на вопрос студии
       *[other] Ответить на вопросы студии
    }
ask-question =
    <b>{ $question }</b>

    Вопрос { $place } из { $count }. Напишите ответ здесь.
skip = Пропустить
line-answer = 📝 <i>{ $question }</i> { $answer }
coming = Приду
see-you = 👍 Спасибо, ждём вас!
card-coming = 👍 Ответ клиента: «Приду»
