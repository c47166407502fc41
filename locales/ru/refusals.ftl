### One message for each code in core/errors.py. They also appear in toasts and terminals, so they take no markup.

## Any action

refusal-not_allowed = Это доступно только сотрудникам с нужной ролью. Доступ может выдать владелец.
refusal-not_found = Ничего не нашлось. Посмотреть свои записи: /my.
refusal-key_reused = Нажатие не прошло. Нажмите, пожалуйста, ещё раз.
refusal-changed_meanwhile = С тех пор настройки изменились. Отправьте /settings, чтобы увидеть текущие.
refusal-ask_again = С тех пор кое-что изменилось. Пожалуйста, посмотрите ещё раз.

## Taking a time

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
refusal-needs_phone = Для этого нужен номер телефона.
refusal-time_off = { $resource }: время закрыто, { $when }.
refusal-banned = Онлайн-запись для вас недоступна. Пожалуйста, свяжитесь со студией напрямую.
refusal-too_often = Слишком много сообщений подряд, поэтому это не отправлено. Подождите немного и попробуйте снова.

## Changing a booking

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
refusal-not_begun = Визит ещё не начался.
refusal-cannot_move = Так перенести нельзя: время то же самое, или это заявка на перенос, которая ещё ждёт ответа.

## Classes

refusal-full = Увы, свободных мест не хватает.
refusal-have_seat = У вас уже есть место на этом занятии.
refusal-class_clash = { $resource }: в это время занятие «{ $service }», { $when }.

## Time off

refusal-one_stretch = Укажите один непрерывный промежуток. Следующий можно закрыть сразу после него.
refusal-in_the_past = Это время уже прошло: { $when }. Если нужен другой день, добавьте дату.

## The waitlist

refusal-no_waitlist = На эту услугу нет листа ожидания.
refusal-not_waiting = Этого в листе ожидания уже нет.
refusal-too_many_waits = В листе ожидания можно занять не больше { $limit } мест. Сначала откажитесь от одного: /my.
refusal-nothing_fits = Сейчас этому клиенту нечего предложить.

## Payments

refusal-unpaid = Эта запись ещё не оплачена.
refusal-no_receipt = Чека пока нет. Если платят наличными, пришлите фото чека ответом на карточку.
refusal-no_contract = Сначала нужен договор. Пришлите его ответом на карточку.
refusal-no_file_needed = Для этой записи сейчас не нужны ни чек, ни договор.
refusal-wrong_file = Пришлите, пожалуйста, фото или PDF.
refusal-too_many_files = К этой записи уже приложено файлов: { $limit }. Больше нельзя.

## Units and deals

refusal-unit_taken = Увы, этот объект только что заняли.
refusal-no_time = «{ $service }» — это бронь объекта целиком, время здесь не выбирают.
refusal-deal_busy = В этой сделке уже есть действующая бронь.
refusal-deal_exists = У этого клиента уже есть открытая сделка, и ведёт её другой сотрудник.
refusal-wrong_stage = Это невозможно: сделка { $stage ->
        [application] на стадии заявки
        [booking] на стадии брони
        [sale] на стадии продажи
        [completed] завершена
       *[cancelled] отменена
    }.

## Settings and staff

refusal-last_owner = Студия не может остаться без владельца. Сначала назначьте владельцем кого-то ещё.
refusal-last_one = Список не может остаться пустым. Сначала добавьте замену или просто поменяйте название.
refusal-in_use = { $by ->
        [staff] К специалисту «{ $name }» привязан сотрудник. Сначала смените ему роль или закройте доступ.
       *[service] Тогда нельзя будет записаться на услугу «{ $name }». Сначала измените или удалите её.
    }
refusal-chat_taken = В эту группу уже приходят заявки другой студии. Выберите, пожалуйста, другую группу.

## What was typed or sent

refusal-empty = Здесь нужен текст.
refusal-cannot_pass_on = Такое сообщение я передать не могу. Подойдут текст, фото, голосовое, видео или файл.
refusal-unclear = Что именно вы имели в виду?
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
refusal-bad_time = «{ $text }» не похоже на время. Напишите, например, 14:20 или «12 января 14:20».
refusal-bad_rota = «{ $text }» не похоже на график. Укажите рабочие и выходные дни и первый рабочий день, например 2/2 с 2027-01-04.
refusal-bad_link = «{ $text }» не похоже на ссылку. Она должна начинаться с https://.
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
