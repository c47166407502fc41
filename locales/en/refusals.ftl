### One message for each code in core/errors.py. They also appear in toasts and terminals, so they take no markup.

## Any action

refusal-not_allowed = Only staff with the right role can do that. The studio’s owner can give you access.
refusal-not_found = I can’t find that. Send /my to see your bookings.
refusal-key_reused = That tap didn’t come through properly. Please tap again.
refusal-changed_meanwhile = That has changed since. Send /settings to see how things stand.
refusal-ask_again = Something has changed since I asked. Please look again.

## Taking a time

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
refusal-too_much_waiting = Not sent: at most { $seats } seats or { $time } may wait for approval at once. Please try again when the studio has answered your other requests.
refusal-too_many_requests = Not sent: you’ve made { $limit } requests within an hour, which is the most we take. Please try again later.
refusal-needs_phone = We need a phone number for that.
refusal-time_off = { $resource } has time off: { $when }.
refusal-banned = Online booking isn’t available to you here. Please contact the studio directly.
refusal-too_often = That’s a lot in a short time, so it wasn’t sent. Please wait a little, and try again.
refusal-no_credit = That pass has no visits left.
refusal-no_currency = First set the studio’s currency, under About the studio.
refusal-no_pass = This client has no pass that covers this visit.
refusal-pass_changed = This pass has changed meanwhile, so nothing was done. It is in /my or on the client’s card.
refusal-too_many_extras = At most { $limit } services can be added. Set another sum instead.
refusal-cannot_resize = Its length can’t be changed while it is being moved, or if it is part of a class.
refusal-visit_over = That visit is over.
refusal-displaced = The studio can’t keep this visit’s time. Please move or cancel the visit first.
refusal-hidden = This booking has been hidden as a mistake.
refusal-on_pass = A pass already pays for this visit.
refusal-not_on_pass = This visit is not on a pass, so there is nothing to give back.
refusal-not_as_booked = Another service was given in place of the booked one, so a pass can’t pay for it.
refusal-no_refund_due = No refund is due on this booking any more.
refusal-invoice_over = This booking or order is over, so nothing has been charged. See /my, or book again.
refusal-invoice_paid = This is paid for already, so nothing has been charged.
refusal-invoice_changed = Something has changed since this invoice, so nothing has been charged. Open /my to see how to pay now.
refusal-receipt_sent = The studio is checking your receipt for this, so nothing has been charged.
refusal-bad_token = That is not a payment token. One looks like 12345:LIVE:abcd.
refusal-bad_json = That is not a JSON object. Copy it from your provider’s instructions, with straight quotes.

## Changing a booking

refusal-wrong_status = That no longer applies: the booking { $status ->
        [pending] is waiting for an answer
        [awaiting_payment] is waiting for payment
        [confirmed] is confirmed
        [rejected] was rejected
        [cancelled] was cancelled
        [moved] was moved
        [expired] has expired
        [held] hasn’t been requested yet
       *[other] is over
    }.
refusal-expired = Too late: the time for that has run out.
refusal-begun = The visit has already begun, so only the studio can change it.
refusal-needs_reason = Please give a reason: the client will see it.
refusal-not_begun = The visit hasn’t begun yet.
refusal-told_not_to_come = The studio closed this time and called the visit off, so it doesn’t count as a no-show.
refusal-cannot_move = This can’t be moved: either the time is the same, or this is a move that is still waiting for an answer.

## Classes

refusal-full = Sorry, there aren’t enough seats left.
refusal-have_seat = You already have a seat in this class.
refusal-no_such_length = { $service } can’t be booked for { $length }.
refusal-class_clash = { $resource } is busy with a class: { $service }, { $when }.
refusal-class_over = This class is over, so it can’t be cancelled.
refusal-class_off = This class’s time is closed, or no longer on the timetable. Nothing was changed.
refusal-not_your_class = A colleague leads this class, so its roster isn’t yours to open.

## Time off

refusal-one_stretch = Please give one unbroken stretch of time, like “tomorrow 14-16” or “20-27 jan”. You can block another right after.
refusal-in_the_past = { $when } is already over. For another day, name it, like “tomorrow 14-16”.
refusal-closed_then = Not approved: this time can’t be had as things stand.

## The waitlist

refusal-no_waitlist = This service has no waitlist.
refusal-not_waiting = That place on the waitlist has already ended.
refusal-too_many_waits = You’re already on the waitlist { $limit } times. Leave one of them in /my first.
refusal-nothing_fits = No free time can be offered to them just now.

## Payments

refusal-unpaid = This booking isn’t paid yet.
refusal-no_receipt = There is no receipt yet. For cash, reply to the card with one.
refusal-no_contract = The contract comes first. Reply to the card with it.
refusal-no_file_needed = This booking needs neither a receipt nor a contract now.
refusal-wrong_file = Please send a photo or a PDF.
refusal-too_many_files = This booking already has { $limit } files, which is the most it can take.

## Units and deals

refusal-unit_taken = Sorry, that one has just been taken.
refusal-no_time = “{ $service }” reserves a unit as a whole, and has no times to pick.
refusal-deal_busy = This deal already has an active booking.
refusal-deal_exists = This client already has an open deal with someone else.
refusal-wrong_stage = That can’t be done while the deal is { $stage ->
        [application] an application
        [booking] in booking
        [sale] in sale
        [completed] completed
       *[cancelled] cancelled
    }.

## Settings and staff

refusal-last_owner = A studio can’t be left without an owner. Make someone else an owner first.
refusal-last_one = This is the only one, and a studio needs at least one. Add another first, or just rename this one.
refusal-in_use = { $by ->
        [staff] Someone on your staff has access as “{ $name }”. Change their role or end their access first.
        [pass] The pass “{ $name }” is only for this service. Change or remove that pass first.
       *[service] “{ $name }” can’t be booked without it. Change or remove that service first.
    }
refusal-unit_in_use = “{ $name }” is reserved, booked or sold, so it can’t be removed, or get another id or kind. Release it first.
refusal-unit_namesake = “{ $name }” is reserved, booked or sold, and another unit of that name would put it on sale again. Choose another name.
refusal-kind_in_use = “{ $name }” has bookings, so it can’t change between appointments and units. Add a new one instead.
refusal-chat_taken = This group already gets another studio’s requests. Please use a group of your own.

## What was typed or sent

refusal-empty = This needs a typed answer. Please write it as text.
refusal-cannot_pass_on = I can’t pass that kind of message on. Text, photos, voice notes, videos and files all work.
refusal-unclear = Which did you mean?
refusal-too_long = That’s { $length } characters, and the limit is { $limit }. Please shorten it.
refusal-bad_phone = That doesn’t look like a phone number. Check the digits, and write it like { $example }.
refusal-bad_local_phone = Please write the phone number with its country code, like { $example }.
refusal-bad_duration = “{ $text }” isn’t a length of time. Write it like 45m, 1h30m or 10d.
refusal-bad_price = “{ $text }” isn’t a price. Write it like 35, 35.50 or 1 500.
other-currency = Prices here are in { $currency }. Type the amount in { $currency }, like 35, or change the studio’s currency first.
refusal-ambiguous_price = “{ $text }” could be thousands or a fraction. Write { $whole } for thousands, or use two decimal places.
refusal-bad_hours = “{ $text }” isn’t a range of hours. Write it like 09:00-18:00, or “closed”.
refusal-ambiguous_hours = “{ $text }” could end the same day or the next. Write { $day }, or for overnight hours write the end like 05:00.
refusal-overlapping_hours = The ranges in “{ $text }” overlap. Write them one after another, like 09:00-13:00, 14:00-18:00.
refusal-bad_days = “{ $text }” isn’t a day of the week. Write it like mon, or mon-fri.
refusal-repeated_day = A day is given twice in “{ $text }”. Name each day once, like mon-fri, and then sat.
refusal-bad_week = I can’t read “{ $text }” as a week’s hours. Give the days and their hours, like mon-fri 9-18, lunch 13-14, sat 10-14.
refusal-bad_timetable = I can’t read “{ $text }” as a timetable. Give days and only their starts, like tue 10:00, 17:00; thu 18:30.
refusal-bad_quiet = I can’t read “{ $text }” as quiet hours. Write them like 22:00-08:00, or “off”.
refusal-bad_clock = “{ $text }” isn’t a time of day. Write it like 8:30.
refusal-bad_day = “{ $text }” isn’t a day. Write it like friday, tomorrow or 20 jan.
refusal-bad_days_off = I can’t read “{ $text }” as days to come. Write them like 25 dec or 1-14 aug, or for a short day 31 dec 10-15.
refusal-bad_stretch = I can’t read “{ $text }” as a stretch of time. Write it like 14-16, “tomorrow 10-12” or “20-27 jan”.
refusal-bad_stretch_word = I don’t understand “{ $text }” here. Send the time alone, with no reason, like 14-16, “tomorrow 10-12” or “20-27 jan”.
refusal-bad_count = I can’t read that as a number of visits. Send the number alone, in figures, between { $least } and { $most }.
refusal-too_vague = “{ $text }” can be read in too many ways. Please spell it out: times like 09:00 or 7 pm, days like 5 jan, lengths like 2 h.
refusal-bad_date = “{ $text }” isn’t a date. Write it like 2027-01-31.
refusal-bad_time = “{ $text }” isn’t a time. Write it like 14:20, “friday 6:30 pm” or “12 jan 14:20”.
refusal-bad_rota = “{ $text }” isn’t a rota. Give the days on, the days off and a first working day, like 2/2 from 2027-01-04.
refusal-bad_link = “{ $text }” isn’t a link. It has to begin with https://.
refusal-bad_link_code = “{ $text }” has braces that I can’t fill in. Only { $example } stands for something.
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
refusal-too_heavy = I had to stop: this needs more than { $seconds } seconds or { $megabytes } MB of memory. Please try again, or with something smaller.
refusal-export_too_big = The export is over { $limit } MB, which is more than Telegram lets me send. Whoever runs the bot can make it with: slotkeeper bookings { $studio } --csv
