### Ответы на то, что люди пишут своими словами.

## Что удалось понять

wish-understood = 🔎 { $wish }
wish-or = или
wish-from = с { $time }
wish-before = до { $time }
wish-from-day = с { DATE($day) }
wish-which-reading = Что вы имеете в виду?
wish-which-service = На какую услугу?
wish-one-at-a-time = Эти услуги нельзя объединить в один визит. С какой начнём?
wish-not-with = { $name } эту услугу не оказывает. Вот время у других специалистов.
wish-no-last-time = Ваших прошлых визитов у меня нет.
not-passed-on = <i>Я бот. Если вы писали человеку, нажмите ✉️.</i>
wish-as-client = Клиент на такое сообщение получит вот что:
wish-not-read = Не вижу здесь ни услуги, ни дня, ни времени. Например: /new пятница 18:30. Можно добавить услугу и специалиста.

## Когда ничего не подходит

wish-taken = На это время всё занято.
wish-not-offered = На это время записи нет.
wish-too-far = Запись открыта только до { DATE($day) }.
wish-nearest = Ближайшее свободное ({ $zone }):
wish-wait = 🔔 Сообщить, если освободится
wish-anyway = Всё равно записать: { $when }
wish-all-times = 📅 Другое время
wish-other-service = Другая услуга
wish-move-instead = 🔄 Перенести запись: { $when }

## Записи клиента

wish-nothing-booked = У вас здесь нет записей, которые можно отменить.
wish-nothing-to-move = У вас здесь нет записей, которые можно перенести, но можно записаться.
wish-no-such-booking = Такой записи у вас не нашлось.
wish-which-to-cancel = Какую запись отменить?
wish-which-to-move = Какую запись перенести?

## Цены, адрес и часы работы

wish-to-book = Выберите услугу, чтобы увидеть свободное время.
wish-no-price = Цена этой услуги не указана.
wish-address = 📍 { $address }
wish-no-address = Адрес мне не сообщили.
wish-hours = <b>Часы работы</b> ({ $zone })
