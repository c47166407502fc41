### One message for each code in core/errors.py. They also appear in toasts and terminals, so they take no markup.

## Actions

refusal-not_allowed = Only staff with the right role can do that. The studio’s owner can give you access.
refusal-not_found = I can’t find that. Send /my to see your bookings.
refusal-key_reused = That tap didn’t come through properly. Please tap again.
refusal-no_staff = Online booking isn’t open here yet. Please contact the studio directly.
refusal-service_gone = That service is no longer offered.
refusal-wrong_resource = “{ $service }” can’t be booked with { $resource }.
refusal-taken = Sorry, that time has just been taken.
refusal-not_offered = Sorry, that time can no longer be booked.
refusal-clash = { $resource } is busy: #{ $id }, { $service } for { $name }, { $when }.
refusal-too_many = You already have { $limit ->
        [one] an upcoming booking
       *[other] { $limit } upcoming bookings
    }, which is the most we take. You can book again after a visit, or if you cancel one.
refusal-wrong_status = That no longer applies: the booking { $status ->
        [pending] is waiting for an answer
        [awaiting_payment] is waiting for payment
        [confirmed] is confirmed
        [rejected] was rejected
        [cancelled] was cancelled
        [expired] has expired
        [held] hasn’t been requested yet
       *[other] is over
    }.
refusal-expired = Too late: the time for that has run out.
refusal-begun = The visit has already begun, so only the studio can change it.
refusal-needs_reason = Please give a reason: the client will see it.
refusal-needs_phone = We need a phone number for that.
refusal-last_owner = A studio can’t be left without an owner. Make someone else an owner first.
refusal-last_one = This is the only one, and a studio needs at least one. Add another first, or just rename this one.
refusal-in_use = { $by ->
        [staff] Someone on your staff has access as “{ $name }”. Change their role or end their access first.
       *[service] “{ $name }” can’t be booked without it. Change or remove that service first.
    }
refusal-chat_taken = This group already gets another studio’s requests. Please use a group of your own.
refusal-changed_meanwhile = That has changed since. Send /settings to see how things stand.

## What was typed

refusal-empty = Please type some text here.
refusal-too_long = That’s { $length } characters, and the limit is { $limit }. Please shorten it.
refusal-bad_phone = That doesn’t look like a phone number. Check the digits, and write it like { $example }.
refusal-bad_local_phone = Please write the phone number with its country code, like { $example }.
refusal-bad_duration = “{ $text }” isn’t a length of time. Write it like 45m, 1h30m or 10d.
refusal-bad_price = “{ $text }” isn’t a price. Write it like 35, 35.50 or 1 500.
refusal-ambiguous_price = “{ $text }” could be thousands or a fraction. Write { $whole } for thousands, or use two decimal places.
refusal-bad_hours = “{ $text }” isn’t a range of hours. Write it like 09:00-18:00, or “closed”.
refusal-ambiguous_hours = “{ $text }” could end the same day or the next. Write { $day }, or for overnight hours write the end like 05:00.
refusal-overlapping_hours = The ranges in “{ $text }” overlap.
refusal-bad_days = “{ $text }” isn’t a day of the week. Write it like mon, or mon-fri.
refusal-repeated_day = One day is given twice: { $text }.
refusal-bad_date = “{ $text }” isn’t a date. Write it like 2027-01-31.
refusal-bad_id = “{ $text }” can’t be an id. Use up to 48 Latin letters, digits, hyphens and single underscores.
refusal-bad_zone = “{ $text }” isn’t a time zone. Did you mean one like { $example }?
refusal-bad_country = “{ $text }” isn’t a country code. Use two letters, like GB or US.
refusal-bad_currency = “{ $text }” isn’t a currency code. Use three letters, like GBP or EUR.
refusal-out_of_range = It has to be between { $least } and { $most }.
refusal-skipped_time = { $text } doesn’t exist here: the clocks go forward over it.
refusal-repeated_time = { $text } happens twice, as the clocks go back. Add the offset, like { $example }.
refusal-does_not_fit = { $why }
refusal-file_too_big = That file is too large: the limit is { $limit } MB.
refusal-file_unavailable = I couldn’t get that file from Telegram. Please send it again.

## Mistakes in a studio file. Each follows the key that it is about.

mistake-size = The file is larger than { $limit } KB.
mistake-encoding = The file isn’t UTF-8 text. Save it again, choosing UTF-8 as the encoding.
mistake-syntax = This isn’t valid TOML: { $error }. Text goes in straight double quotes.
mistake-missing = This is required.
mistake-text = This has to be text, in quotes.
mistake-number = This has to be a whole number.
mistake-flag = This has to be true or false.
mistake-list = This has to be a list, in square brackets.
mistake-table = This has to be a table of keys and values.
mistake-choice = This has to be one of { $choices }.
mistake-empty = This needs at least one entry.
mistake-many = This can have at most { $limit } entries.
mistake-bound = This has to be { $bound ->
        [ge] at least
        [gt] more than
        [le] at most
       *[lt] less than
    } { $limit }.
mistake-value = This value can’t be used here.
mistake-repeated = This is listed twice.
mistake-unknown-key = There is no key “{ $text }”.{ $guesses ->
        [0] {""}
       *[other] {" "}Did you mean “{ $near }”?
    }
mistake-unknown-resource = There is no resource “{ $text }”.{ $guesses ->
        [0] {""}
       *[other] {" "}Did you mean “{ $near }”?
    }
mistake-teams = These lists make more than { $limit } combinations.
mistake-no-team = One resource can’t fill two of these lists at once.
mistake-no-specialist = There is no specialist to do this. Add one, or name the resources that it needs.
