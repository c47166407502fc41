### The studio file: sending it, previewing its changes, and its mistakes.

## In chat

file-here = Все настройки в одном файле. Сохраните его как копию или исправьте и пришлите обратно — сначала я покажу, что изменится.
file-mistakes = <b>Ничего не изменилось.</b> Исправьте, пожалуйста, и пришлите файл снова:
file-preview = <b>{ $studio }: вот что изменится.</b>
file-added = + Добавится: { $name }
file-removed = − Удалится: { $name }
file-order = Порядок { $table ->
        [services] услуг
        [programs] программ
        [passes] абонементов
       *[other] специалистов, кабинетов и объектов
    }
file-more = …и ещё { $count }.
file-same = Файл совпадает с вашими настройками, менять нечего.
file-ignored = Пропущено, потому что файлом из чата это не меняется: { $keys }.
file-apply = Применить
file-applied = ✅ Файл применён.
file-outdated = ⚠️ За это время настройки изменились, поэтому файл пока не применён. Выше — новый список.
file-stale = Этот список уже неактуален. Если файл ещё не применён, пришлите его снова.
file-one = Пришлите файл студии отдельным сообщением, как файл.

## Mistakes in the file's form. Each follows the key that it is about.

mistake-size = Файл больше { $limit } КБ.
mistake-encoding = Файл не в кодировке UTF-8. Сохраните его заново, выбрав UTF-8.
mistake-syntax = Ошибка в разметке TOML: { $error }. Текст пишется в прямых двойных кавычках.
mistake-values = В файле слишком много значений: можно не больше { $limit }.
mistake-deep = Слишком глубокая вложенность ключей или списков: уровней может быть не больше { $limit }.
mistake-digits = В числе может быть не больше { $limit } цифр до точки и столько же после неё.
mistake-deep-at = Строка { $line }. { mistake-deep }
mistake-digits-at = Строка { $line }. { mistake-digits }
mistake-long = Слишком длинно: символов может быть не больше { $limit }.
mistake-missing = Это обязательное поле.
mistake-text = Здесь нужен текст в кавычках.
mistake-number = Здесь нужно целое число.
mistake-flag = Здесь нужно true или false.
mistake-list = Здесь нужен список в квадратных скобках.
mistake-table = Здесь нужна таблица с ключами и значениями.
mistake-choice = Здесь возможно только: { $choices }.
mistake-empty = Здесь нужен хотя бы один элемент.
mistake-many = Элементов здесь может быть не больше { $limit }.
mistake-bound = Нужно значение { $bound ->
        [ge] не меньше
        [gt] больше
        [le] не больше
       *[lt] меньше
    } { $limit }.
mistake-value = Такое значение здесь не подходит.
mistake-repeated = Это указано дважды.
mistake-unknown-key = Ключа «{ $text }» нет.{ $guesses ->
        [0] {""}
       *[other] {" "}Может быть, «{ $near }»?
    }

## Mistakes in what it describes. Each follows the key that it is about.

mistake-unknown-resource = Ресурса «{ $text }» нет.{ $guesses ->
        [0] {""}
       *[other] {" "}Может быть, «{ $near }»?
    }
mistake-teams = Из этих списков получается больше { $limit } сочетаний.
mistake-no-team = Один ресурс не может закрыть два списка сразу.
mistake-no-specialist = Эту услугу некому оказывать. Добавьте специалиста или укажите нужные ресурсы.
mistake-class-clash = В { $time } ресурс «{ $resource }» уже занят на занятии «{ $other }».
mistake-not-theirs = Этот ресурс не участвует в услуге.
mistake-unknown-program = Программы «{ $text }» нет.{ $guesses ->
        [0] {""}
       *[other] {" "}Может быть, «{ $near }»?
    }
mistake-not-for-units = У услуги с бронью объекта этого быть не может.
mistake-addon = Дополнение присоединяется к другой услуге того же специалиста. Поэтому специалист ему нужен, и оно не может быть занятием, иметь предоплату или выбор длительности.
mistake-lengths = Если длительность выбирает клиент, у специалиста не может быть своей.
mistake-pause = Пауза должна закончиться раньше визита, а самый короткий визит длится { $length }.
mistake-not-for-classes = У услуги с несколькими местами или расписанием не может быть паузы или выбора длительности.
mistake-one-unit = Услуге без длительности нужен ровно один список, и только из объектов.
mistake-webhook-url = Нужен полный адрес, который начинается с https:// или http://.
mistake-webhook-secret = Нужен ключ вида whsec_ и не меньше 16 случайных байт в base64. Создать его можно так: echo whsec_$(openssl rand -base64 32)

## What works, and cannot have been meant

slip-nowhere-to-pay = В программе «{ $name }» будет предоплата, но не сказано, куда платить. Сначала заполните «Реквизиты»: счёт, ссылка или «наличными на месте».
slip-specialist-namesakes = Получится два специалиста с именем «{ $name }», и клиенты их не различат. Добавьте фамилию или инициал.
slip-unit-namesakes = Получится два объекта с названием «{ $name }», и их можно будет перепутать. Дайте каждому своё название.
slip-one-court = У услуги «{ $name }» есть расписание, поэтому на каждое время она держит только один из залов или кортов, даже пустой. Остальные продаются через другие услуги, по их ценам. Чтобы часть часов стоила дороже, задайте цены по времени.
