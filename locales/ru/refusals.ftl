### One message for each code in core/errors.py. They also appear in toasts and terminals, so they take no markup.

## Actions

refusal-not_allowed = Это доступно только сотрудникам с нужной ролью. Доступ может выдать владелец.
refusal-not_found = Ничего не нашлось. Посмотреть свои записи: /my.
refusal-key_reused = Нажатие не прошло. Нажмите, пожалуйста, ещё раз.
refusal-no_staff = Онлайн-запись здесь пока не открыта. Пожалуйста, свяжитесь со студией напрямую.
refusal-service_gone = Этой услуги больше нет.
refusal-wrong_resource = { $resource } и услуга «{ $service }» не сочетаются. Выберите другой вариант.
refusal-taken = Увы, это время только что заняли.
refusal-not_offered = Увы, на это время уже нельзя записаться.
refusal-clash = { $resource }: время занято. #{ $id }, { $service }, { $name }, { $when }.
refusal-too_many = У вас уже { $limit ->
        [one] { $limit } предстоящая запись
        [few] { $limit } предстоящие записи
       *[many] { $limit } предстоящих записей
    } — больше нельзя. Записаться снова можно после визита или отмены.
refusal-wrong_status = Это уже неактуально: запись { $status ->
        [pending] ждёт ответа
        [awaiting_payment] ждёт оплаты
        [confirmed] подтверждена
        [rejected] отклонена
        [cancelled] отменена
        [expired] истекла
        [held] ещё не оформлена
       *[other] завершена
    }.
refusal-expired = Уже поздно: срок истёк.
refusal-begun = Визит уже начался, изменить запись может только студия.
refusal-needs_reason = Укажите причину: её увидит клиент.
refusal-needs_phone = Для этого нужен номер телефона.
refusal-last_owner = Студия не может остаться без владельца. Сначала назначьте владельцем кого-то ещё.
refusal-last_one = Список не может остаться пустым. Сначала добавьте замену или просто поменяйте название.
refusal-in_use = { $by ->
        [staff] К специалисту «{ $name }» привязан сотрудник. Сначала смените ему роль или закройте доступ.
       *[service] Тогда нельзя будет записаться на услугу «{ $name }». Сначала измените или удалите её.
    }
refusal-chat_taken = В эту группу уже приходят заявки другой студии. Выберите, пожалуйста, другую группу.
refusal-changed_meanwhile = С тех пор настройки изменились. Отправьте /settings, чтобы увидеть текущие.

## What was typed

refusal-empty = Здесь нужен текст.
refusal-too_long = Слишком длинно: максимум символов — { $limit }, а здесь { $length }. Сократите, пожалуйста.
refusal-bad_phone = Это не похоже на номер телефона. Проверьте цифры и напишите так: { $example }.
refusal-bad_local_phone = Напишите, пожалуйста, номер с кодом страны, например { $example }.
refusal-bad_duration = «{ $text }» не похоже на длительность. Напишите, например, 45 мин, 1,5 ч или 10 дней.
refusal-bad_price = «{ $text }» не похоже на цену. Напишите, например, 1 500 или 35,50.
refusal-ambiguous_price = «{ $text }» — это тысячи или дробь? Напишите { $whole } или оставьте два знака после запятой.
refusal-bad_hours = «{ $text }» не похоже на часы работы. Напишите, например, 09:00-18:00 или «выходной».
refusal-ambiguous_hours = Непонятно, «{ $text }» — это до вечера или до утра. Напишите { $day }, а для ночной смены укажите конец так: 05:00.
refusal-overlapping_hours = Промежутки в «{ $text }» пересекаются.
refusal-bad_days = «{ $text }» не похоже на дни недели. Напишите, например, пн или пн-пт.
refusal-repeated_day = Один день указан дважды: { $text }.
refusal-bad_date = «{ $text }» не похоже на дату. Напишите, например, 2027-01-31.
refusal-bad_id = «{ $text }» не годится как id. Нужны латинские буквы, цифры, дефисы и одиночные подчёркивания, не больше 48.
refusal-bad_zone = Часового пояса «{ $text }» нет. Нужен такой, как { $example }.
refusal-bad_country = «{ $text }» — не код страны. Нужны две латинские буквы, например RU или KZ.
refusal-bad_currency = «{ $text }» — не код валюты. Нужны три латинские буквы, например RUB или KZT.
refusal-out_of_range = Нужно значение от { $least } до { $most }.
refusal-skipped_time = Времени { $text } здесь не будет: часы переводят вперёд.
refusal-repeated_time = Время { $text } наступает дважды: часы переводят назад. Добавьте смещение, например { $example }.
refusal-does_not_fit = { $why }
refusal-file_too_big = Файл слишком большой: можно не больше { $limit } МБ.
refusal-file_unavailable = Не удалось получить файл из Telegram. Отправьте его, пожалуйста, ещё раз.

## Mistakes in a studio file. Each follows the key that it is about.

mistake-size = Файл больше { $limit } КБ.
mistake-encoding = Файл не в кодировке UTF-8. Сохраните его заново, выбрав UTF-8.
mistake-syntax = Ошибка в разметке TOML: { $error }. Текст пишется в прямых двойных кавычках.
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
mistake-unknown-resource = Ресурса «{ $text }» нет.{ $guesses ->
        [0] {""}
       *[other] {" "}Может быть, «{ $near }»?
    }
mistake-teams = Из этих списков получается больше { $limit } сочетаний.
mistake-no-team = Один ресурс не может закрыть два списка сразу.
mistake-no-specialist = Эту услугу некому оказывать. Добавьте специалиста или укажите нужные ресурсы.
