### The owner's settings. Each row of bot/screens/owner/sections.py has its words here.

settings-of = ⚙️ <b>{ $studio }</b>. Изменения действуют сразу.
settings-links = Ссылки и QR-коды
settings-link = Ссылка и QR-код
settings-file = Файл студии
settings-switch = Другая студия
settings-which = Какую студию настроить?
settings-in-private = Настройки меняются в личном чате: отправьте /settings боту @{ $bot }.
settings-saved = ✅ Сохранено.
settings-added = ✅ Добавлено.
settings-remove = Удалить
settings-remove-sure = <b>{ $name }</b>: удалить? Уже сделанные записи останутся.
settings-remove-yes = Да, удалить
settings-removed = ✅ Удалено: { $name }.
setting-now = Сейчас: { $value }
resource-services = Услуги: { $services }
resource-idle = Услуг пока нет. Откройте нужную в разделе «Услуги» и поставьте там галочку.
needs-unit = { $number } — это минуты, часы или дни? Уточните, например: { $number } ч.
several-zones = В этой стране несколько часовых поясов. Напишите город, где время такое же, как у вас: { $cities }.
not-a-start = «{ $text }» не похоже на время начала. Напишите дни и только начало занятий, например вт 10:00, 17:00.
tap-a-button = Выберите, пожалуйста, одну из кнопок выше.

## Sections

section-service = Услуги
section-service-hint = Нажмите на услугу, чтобы изменить её.
section-service-add = ＋ Добавить услугу
section-service-new = Новая услуга
section-extras = Перерывы, места, вопросы
section-own = Свои правила
section-by = Цены специалистов
section-by-hint = Выберите, у кого своя цена или длительность.
section-person = Специалисты
section-person-hint = Каждый принимает по одному клиенту. Часы работы и выходные у всех могут быть свои.
section-person-add = ＋ Добавить специалиста
section-person-new = Новый специалист
section-room = Кабинеты
section-room-hint = Добавьте кабинет, кресло или аппарат, если он один на всех: на одно время его дважды не займут.
section-room-add = ＋ Добавить кабинет
section-room-new = Новый кабинет
section-rules = Правила записи
section-studio = О студии

## Values

unset-none = нет
unset-price = без цены
unset-studio = как у студии
unset-service = как у услуги
unset-starts = любое свободное время
value-off = выключено
approval-manual = каждую заявку вручную
approval-auto = автоматически
approval-returning = автоматически для постоянных
waitlist-mode-auto = предлагать время автоматически
waitlist-mode-staff = кому предложить, решают сотрудники
waitlist-mode-off = выключен

## The studio

field-name = Название
field-name-hint = Напишите название — так его увидят клиенты.
field-person = Имя
field-person-hint = Напишите имя — так его увидят клиенты.
field-address = Адрес
field-address-hint = Напишите адрес для подтверждений и напоминаний.
field-greeting = Приветствие
field-greeting-hint = Напишите пару слов для тех, кто откроет вашу ссылку.
field-timezone = Часовой пояс
field-timezone-hint = Напишите свой город. Уже сделанные записи не сдвинутся, но показываться будут по новому времени.
field-country = Страна
field-country-hint = Напишите название или код, например RU. От страны зависят формат телефонов, дат и цен.
field-currency = Валюта
field-currency-hint = Напишите код, например RUB или EUR. Цены не пересчитываются.
field-language = Язык
field-language-hint = Для рабочей группы и для клиентов, чьего языка я не знаю.
field-hours = Часы работы
field-hours-hint =
    Выберите вариант или напишите всю неделю. Дни, которых вы не укажете, будут выходными.

    <code>пн-пт 9-13, 14-18; сб 10-14</code>
field-dates = Нерабочие дни
field-dates-hint =
    Напишите день или промежуток. Если добавить часы, день станет коротким или дополнительным рабочим. Кнопка ✕ вернёт обычные часы.

    <code>8 марта</code>
    <code>1-14 августа</code>
    <code>31.12 10-15</code>

## A service

field-duration = Длительность
field-duration-hint = Выберите или напишите, например 90 мин или 1,5 ч.
field-price = Цена
field-price-hint = Напишите число, например 1 500. В уже сделанных записях цена не меняется.
field-description = Описание
field-description-hint = Напишите, что клиенту стоит прочитать перед выбором времени.
field-who = Кто делает
field-who-hint = Отметьте всех, кто может. Запись получит любой из них, кто свободен.
field-where = Кабинет
field-where-hint = Отметьте подходящие кабинеты или ни одного, если он не нужен. Новые добавляются в разделе «Кабинеты».
field-buffer_before = Перерыв до
field-buffer_before-hint = Время на подготовку. Клиенты его не видят и занять не могут.
field-buffer_after = Перерыв после
field-buffer_after-hint = Время на уборку. Клиенты его не видят и занять не могут.
field-seats = Мест
field-seats-hint = Сколько клиентов может прийти одновременно? Больше одного — это групповое занятие.
field-starts = Расписание
field-starts-hint =
    Если начало всегда в одно и то же время, напишите его. Оно должно попадать в часы работы.

    <code>вт 17:00; чт 10:00, 17:00</code>
field-questions = Вопросы
field-questions-hint = Напишите до трёх вопросов клиенту, каждый с новой строки.
field-note = Памятка клиенту
field-note-hint = Напишите, что клиенту нужно знать после записи, например что взять с собой.

## Rules

field-approval = Подтверждение
field-approval-hint = Как подтверждать заявки? Постоянный клиент — тот, кто уже приходил и ни разу не пропускал визит.
field-decide_within = Время на ответ
field-decide_within-hint = Если за этот срок на заявку никто не ответит, она истечёт и время освободится.
field-notice = Запись не позже чем за
field-notice-hint = За сколько до визита закрывать запись?
field-horizon = Запись вперёд на
field-horizon-hint = На какой срок вперёд можно записаться?
field-step = Шаг записи
field-step-hint = При шаге 30 мин клиент увидит 10:00, 10:30, 11:00 и так далее.
field-hold = Время на оформление
field-hold-hint = Сколько держать выбранное время, пока клиент оставляет телефон?
field-reminders = Напоминания
field-reminders-hint = За сколько до визита напоминать? Выберите или напишите до пяти сроков, например: 2 дня, 3 ч.
field-cancel_until = Отмена не позже чем за
field-cancel_until-hint = Если до визита осталось меньше, отменить или перенести его клиент сможет только с вашего согласия.
field-max_active = Записей на клиента
field-max_active-hint = Сколько предстоящих записей может быть у одного человека?
field-waitlist = Лист ожидания
field-waitlist-hint = Что делать, когда освобождается время, которого кто-то ждёт?
field-offer = Срок предложения
field-offer-hint = Если за этот срок клиент не ответит, освободившееся время предложат следующему в очереди.
field-quiet = Тихие часы
field-quiet-hint = Сообщения клиентам приходят без звука, а время на ответ не идёт. Выберите или напишите, например 23:00-07:00.

## The studio file

file-here = Все настройки в одном файле. Сохраните его как копию или исправьте и пришлите обратно — сначала я покажу, что изменится.
file-mistakes = <b>Ничего не изменилось.</b> Исправьте, пожалуйста, и пришлите файл снова:
file-preview = <b>{ $studio }: вот что изменит этот файл.</b>
file-added = ＋ Добавится: { $name }
file-removed = − Удалится: { $name }
file-order = Порядок { $table ->
        [services] услуг
       *[other] специалистов и кабинетов
    }
file-more = …и ещё { $count }.
file-same = Файл совпадает с вашими настройками, менять нечего.
file-ignored = Пропущено, потому что файлом из чата это не меняется: { $keys }.
file-apply = Применить
file-applied = ✅ Файл применён.
file-outdated = ⚠️ За это время настройки изменились, поэтому файл пока не применён. Выше — новый список.
file-stale = Этот список уже неактуален. Если файл ещё не применён, пришлите его снова.

## The front desk

field-privacy_url = Политика конфиденциальности
field-privacy_url-hint = Пришлите ссылку на политику конфиденциальности. Клиенты увидят её, когда оставляют номер.
field-digest = Утренняя сводка
field-digest-hint = Во сколько присылать список на день в рабочую группу. Выберите или напишите, например 8:30.
field-rota = График
field-rota-hint = Напишите рабочие дни, выходные и первый день смены: 2/2 с 4 января. В рабочие дни действуют обычные часы.
rota = { $turns }, первая смена: { $start }
