### Standing bookings: visits that repeat.

## Making one

repeat = 🔁 Повторять
series-how-many = Верхние кнопки задают промежуток в неделях. Затем выберите, сколько всего визитов, считая этот, или напишите в ответ любое число до { $most }.
series-how-many-more = Верхние кнопки задают промежуток в неделях. Затем выберите, сколько визитов добавить после последнего, или напишите в ответ любое число до { $most }.
series-visits = { $count ->
        [one] { $count } визит
        [few] { $count } визита
       *[many] { $count } визитов
    }
series-more = ещё { $count }
series-weeks = { $weeks } нед.
series-every = { $weeks ->
        [1] каждую неделю
        [few] раз в { $weeks } недели
       *[many] раз в { $weeks } недель
    }
series-each = { $price } за визит
series-prices-differ = 💳 <b>Цены этих визитов различаются.</b>
series-price-was = { $price } вместо { $before }
series-trouble = ✕ { $day }: { $why ->
        [taken] занято
        [own] на это время уже есть запись
       *[closed] закрыто
    }
series-stays = остаётся: { $when }
series-stays-closed = остаётся: { $when }, но это время закрыто — нужно выбрать другое
series-replaced = ✓ { $day } → { $when }
series-troubles-new = Даты с ✕ пропускаем. Чтобы подобрать близкое время, нажмите на дату ниже.
series-troubles-move = Визиты с ✕ остаются на прежнем месте. Чтобы подобрать близкое время, нажмите на дату ниже.
series-goes-to-staff = { $count ->
        [1] Студия ответит здесь.
       *[other] Студия ответит сразу по всем датам.
    }
series-at-once = { $count ->
        [1] Визит будет сразу подтверждён.
       *[other] Все они будут сразу подтверждены.
    }
series-nothing = Ни одна из этих дат не подходит.
series-yes-new = { $staff ->
        [1] Записать ещё на
       *[0] Запросить ещё
    } { $count ->
        [one] { $count } визит
        [few] { $count } визита
       *[many] { $count } визитов
    }
series-yes-move = { $staff ->
        [1] Перенести
       *[0] Попросить перенести
    } { series-visits }
series-instead = Какое время вместо этого: { $when }?
series-nothing-near = В пределах трёх дней от этой даты ({ $when }) всё занято.
series-skip = Пропустить эту дату
series-leave = Оставить как есть
series-booked = ✅ <b>Записано: { $name }</b>, { series-visits }.{ $count ->
        [1] {""}
       *[other] {" "}Все они в одной карточке.
    }
refusal-no_repeat = Эту запись нельзя повторить отсюда. Запишитесь на каждое время отдельно.
refusal-one_series = У вас уже есть заявка на повторяющиеся визиты или на их перенос. Сначала дождитесь ответа студии.
refusal-dates_taken = Ничего не записано: эти даты заняты или закрыты: { $dates }. Чтобы пропустить их, добавьте --skip-taken.

## On cards and in news

series-along = 🔁 <b>То же самое ещё для { $count ->
        [one] { $count } визита
        [few] { $count } визитов
       *[many] { $count } визитов
    }:</b>
series-along-unmoved = 🔁 <b>Мы не перенесли и ещё { series-visits }.</b> { $count ->
        [1] Эта новая дата не подтверждена:
       *[other] Эти новые даты не подтверждены:
    }
series-with-other = { $kind ->
        [room] <b>{ $who }</b>: { $dates }
       *[other] Специалист <b>{ $who }</b>: { $dates }
    }
series-other-price = 💳 <b>По другой цене, { $price } за визит:</b> { $dates }
series-place = 🔁 Визит { $place } из { $total }
series-follows = Входит в заявку #{ $id }.
series-undecided = Ждёт решения по всей заявке
series-rest-waits = 🟡 <b>Остальная часть вашей заявки ещё ждёт ответа</b>
series-open-request = Открыть заявку
series-no-deposit = Предоплата за визиты серии не запрашивается.
refusal-part_of_request = Этот визит входит в заявку на несколько дат, и решение по ней одно. Откройте первый визит.

## One, or all that follow

series-which-cancel = <b>Только этот визит или и все следующие?</b> После него ещё { series-visits }.
series-which-late = <b>Только этот визит или и все следующие?</b> После него ещё { series-visits }. Те, до которых ещё есть время, отменим сразу.
series-which-move = <b>Перенести только этот визит или и все следующие?</b> После него ещё { series-visits }.
series-moving = { $name }: { $old } → { $new }
series-only-this = Только этот
series-rest = Этот и все следующие (+{ $count })
series-rest-too = <b>Все следующие визиты тоже будут отменены.</b>
series-later-too = 🔁 То же относится и к следующим визитам серии.
series-displaced-later = 🔁 Не получается провести и ещё { $count ->
        [one] { $count } визит
        [few] { $count } визита
       *[many] { $count } визитов
    } этой серии: { $dates }
series-displaced-too =
    { series-displaced-later }
    Это предложение — только для одного визита. Чтобы перенести все сразу, выберите другое время.

## Before the last visit

series-ends = 🔁 <b>Следующий визит — последний в вашей серии.</b> Продолжим?
series-ends-staff = 🔁 <b>Это последний визит в серии.</b>
series-go-on = 🔁 Повторять: добавить визиты
