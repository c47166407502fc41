### Bookings, clients and price lists on their way in from other programs.

## The file as a whole. What is said of files and rows also appears in terminals, so it takes no markup.

import-nothing = Nothing was imported.
import-overtaken = The studio’s records kept changing while this file was being brought in. Try again.
import-line = { $named ->
        [0] row { $number }
       *[other] row { $number } of “{ $sheet }”
    }
import-field = { $field ->
        [date] date
        [time] start time
        [end] end time
        [end_date] end date
        [zone] time zone
        [all_day] all day
        [duration] duration
        [hours] duration in hours
        [service] service
        [title] service and client
        [name] client’s name
        [first_name] first name
        [last_name] last name
        [guest] attendee
        [phone] phone
        [country_code] country code
        [specialist] specialist
        [room] room
        [unit] unit
        [comment] note
        [status] status
        [label] label
        [series] repeating event
        [cancelled] cancelled or not
        [no_show] no-show or not
        [came] came or not
        [am_pm] am or pm
        [seats] seats
        [price] price
        [sales] takings
        [charged] final sum
        [least] lowest price
        [price_from] kind of price
        [price_to] highest price
        [currency] currency
        [category] category
       *[other] leave it out
    }
import-unknown-encoding = There is no encoding “{ $encoding }”. Try --encoding cp1251, cp1252 or utf-16.
import-workbook = This can’t be read as a workbook ({ $error }). Save it again as XLSX, without a password.
import-calendar = This calendar can’t be read ({ $error }). Mend or delete that event, and export it again.
import-calendar-cut = This calendar is cut short. Export it again.
import-formats = I can bring in bookings, clients and prices from CSV, XLSX, XLS or ODS, and bookings from ICS or a ZIP of calendars.
import-web-page = Whatever its name, this file is a web page or XML. Open it in a spreadsheet program, and save it as XLSX.
import-no-rows = There is nothing in this file.
import-no-header = The table lacks a column for: { $missing }.
import-no-such-column = There is no column “{ $title }”. The file has: { $names }.
import-too-many = A file can have at most { $limit } rows here. Split it or, as CSV of any size, import it on the server with slotkeeper import-bookings.
import-too-wide = A table can have at most { $limit } columns. Delete those that you don’t need.
import-unpacked = Unpacked, this workbook is over { $limit } MB. Copy the table into a new one, or save it as “CSV UTF-8”.
import-far = The sheet “{ $sheet }” reaches row { $rows } and column { $columns }, and a workbook can span at most { $limit } cells. Delete what lies far from the table, or copy the table into a new workbook.
import-stray-cell = This workbook has a stray cell far from the table. Copy the table into a new one.
import-too-heavy = Reading this file takes more than { $seconds } seconds or { $megabytes } MB of memory. Split it, or drop the columns that you don’t need. In a workbook, the usual cause is a stray cell far from the table: copy the table into a new one.
import-quotes = A cell opens with a double quote and doesn’t end with one. Put the whole cell in quotes, and double those inside it.
import-does-not-fit = The studio’s settings can’t take what this file adds: see { $where }. Match the names to what is there, or add them in /settings.

## Questions

import-encoding = The file isn’t { $encoding } text. Save it as “CSV UTF-8” or XLSX, or say how it was saved.
import-which-kind = What should I take from this file?
import-which-column = Which column has the { $field }?
import-what-column = What is the column “{ $title }”? It has: { $values }. It may change when a visit is, whose it is or whether it stands, so I won’t guess.
import-more-visits = The column “{ $title }” seems to hold visits of its own, and I read one visit from a row. Give each a row, with its specialist in a column, or leave this column out.
import-odd-date = “{ $text }” isn’t in the usual order of the studio’s country. It may be a slip, or the whole file may be written so. Which comes first?
import-ambiguous-date = “{ $text }” could be read in more than one order, and neither the file nor the studio’s country settles it. Which comes first?

## What is said before anything is written

import-unread = Columns left out: { $names }.
import-skipped = Sheets left out, as they hold something else: { $names }.
import-unseen = In this kind of file I can’t see colours, or which rows are struck through or hidden: they come in like the rest. Save it as XLSX, or give them a status.
import-no-colours = I can’t see colours or conditional formats. If they say that a visit is off, give it a status.
import-marked = { $mark ->
        [struck] These rows are struck through
        [partly] Part of each of these rows is struck through
       *[hidden] These rows are hidden
    }: { $names }. What should become of them?
import-marked-way = { $way ->
        [cancelled] They are cancelled
        [keep] Bring them in like the rest
       *[skip] Leave them out
    }
import-marked-as = { $mark ->
        [struck] Rows that are struck through
        [partly] Rows that are partly struck through
       *[hidden] Hidden rows
    } { $way ->
        [cancelled] come in as cancelled
        [keep] come in like the rest
       *[skip] are left out
    }: { $names }.
import-from-headings = Taken from sheets’ names and headings, for the rows below them: { $names }.
import-units = Rows left out, as a unit is reserved through a deal: { $names }.
import-totals = Rows left out, as they are totals: { $names }.
import-all-day = All-day events are no visits, and block no time here. Use /off for days off. Left out: { $names }.
import-endless = Events that repeat for ever come in up to { $until }: { $names }.
import-shortened = Comments are cut to 500 characters in these rows: { $names }.
import-order = { $order ->
        [mdy] Dates are read month first.
        [ymd] Dates are read year first.
       *[other] Dates are read day first.
    }
import-headings = Taken for categories, as they have no price or duration: { $names }.
import-no-length = These have no duration, and get an hour: { $names }.
import-kept = These are here with another price or duration, and stay as they are: { $names }.

## A row

import-spills = There are more cells than the header has. Put any text that contains the separator in double quotes.
import-empty = This can’t be empty: { $missing }.
import-repeats = This is an exact copy of { $other }. Delete one of them.
import-bad-date = “{ $text }” isn’t a date with a year{ $order ->
        [dmy] , read day first like the others
        [mdy] , read month first like the others
       *[other] {""}
    }. Write it like 2027-01-31.
import-wrong-weekday = “{ $text }” is read as { $day }, which is another day of the week. Correct one of them.
import-which-client = Any of these could be the client: { $text }. Write the title like “Haircut - Ida”.
import-bad-time = “{ $text }” isn’t a clear time. Write it like 14:30, 2:30 pm or 14:30-15:15.
import-ambiguous-time = “{ $text }” could be { $early }, when the studio is closed, or { $late }. Write one of these.
import-two-starts = “{ $first }” and “{ $second }” give different starts. Correct one, or leave its column out.
import-bad-end = The end, “{ $text }”, isn’t after the start.
import-bad-zone = “{ $text }” isn’t a time zone that I know. Write one like Europe/London or UTC+03:00.
import-ambiguous-duration = “{ $text }” could be more than one length of time. Write it in minutes, like 90, or like 1:30.
import-bad-phone = “{ $text }” isn’t a phone number. Write one like { $example }, or leave the cell empty.
import-rounded-phone = The spreadsheet has rounded the phone to “{ $text }”. Format the column as text, and enter it again.
import-bad-status = “{ $text }” isn’t a status. Use confirmed, pending, completed, no-show or cancelled, or leave the cell empty.
import-unclear-note = The note “{ $text }” may say that this visit is off: { $visit }.
import-bad-seats = “{ $text }” isn’t a number of seats.
import-no-service = No service is named. In a calendar, write the title like “Haircut - Ida”.
import-unknown-service = There is no service “{ $text }”. The studio has: { $known }.
import-unknown-resource = There is no specialist or room “{ $text }”. The studio has: { $known }.
import-service-namesakes = More than one service has the name “{ $text }”. Write the id instead: { $ids }.
import-resource-namesakes = More than one has the name “{ $text }”. Write the id instead: { $ids }.
import-unit-service = “{ $service }” reserves a unit, which takes a deal and no time. Use /deals.
import-not-combined = “{ $text }” can’t be one visit. Give each service a row of its own.
import-clash = { $resource } is taken by { $other }: { $when }, counting any breaks.
import-blocked = { $resource } has time off or a class then.
import-full = “{ $service }” has too few seats for this: { $seats } in all.
import-not-begun = The status says that the visit is over, but it lies ahead.
import-other-currency = The price is in { $currency }, and the studio’s are in { $ours }.
import-same-service = This service is also in { $other }. Give each a name of its own.
import-too-many-services = A studio can have at most { $limit } services.
import-problem = Problem

## In chat

import-for-desk = Only an owner or an admin can bring in bookings or clients from a file. Please pass it on to one of them.
import-for-owner = This looks like a price list, and only an owner can change the services. Please pass it on to them.
import-in-private = To bring in bookings, clients or prices from this file, send it to me in a private chat.
import-use-buttons = Please answer with the buttons above, or tap Cancel there.
import-one-file = Please send the files one at a time: the price list first, then clients, then bookings.
import-too-big = I can take a file of up to { $limit } MB here. Split it or, as CSV of any size, import it on the server with <code>slotkeeper import-bookings</code>.
import-moved-on = That is answered already.
import-dropped = Nothing was imported from { $name }. Send it again whenever you like.
import-as = { $kind ->
        [clients] Read it as clients
        [services] Read it as a price list
       *[other] Read it as bookings
    }
import-as-text = { $encoding ->
        [cp1251] Windows, in Cyrillic
        [cp1252] Windows, in Latin letters
       *[other] Excel’s “Unicode text”
    }
import-dates = { $order ->
        [mdy] The month: 01/31/27
        [ymd] The year: 27/01/31
       *[other] The day: 31/01/27
    }
import-no-column = None of them
import-match = { $kind ->
        [service] Which of your services is <b>{ $text }</b>?
        [resource] Which of your specialists or rooms is <b>{ $text }</b>?
        [calendar] Whose visits are in the calendar <b>{ $text }</b>?
        [note] A note may say that a visit is off: “<b>{ $text }</b>”. Does it stand?
        [status] What does the status <b>{ $text }</b> mean?
       *[other] Some rows name no service. Which one are they for?
    } Rows: { $rows }.
import-example = For example: { $event }
import-note-means = { $status ->
        [cancelled] It is cancelled
        [no_show] They didn’t come
       *[other] It stands
    }
import-notes-stand = All of these stand: { $count }
import-quoted = “{ $text }”
import-unnamed = rows with no service
import-more-unknown = { $count } more after this: { $names }
import-owner-adds = If it is a new one, an owner can add it.
import-anyone = Whoever is free
import-add = { $kind ->
        [service] ➕ Add as a new service
       *[other] ➕ Add as a new specialist
    }
import-skip-rows = Skip these rows
import-do-add_all = ➕ Add all { $count }
import-do-skip_all = Skip all
import-do-again = Start over
import-do-drop = Cancel
import-do-columns = Change how it is read
import-do-rows = Get the bad rows as a file
import-do-apply = { $bad ->
        [0] Apply
       *[other] Apply, skipping { $bad }
    }
import-swap = Swap day and month
import-columns = This is how I read the columns. Tap one to change it.
import-column = What is the column <b>{ $title }</b>?
import-taken-for = I take it for { $kind ->
        [clients] <b>a list of clients</b>
        [services] <b>a price list</b>
       *[other] <b>bookings</b>
    } of { $studio }.
import-counts = New: { $new }. Already here: { $present }.
import-noted = Of those already here, { $count } will get a note.
import-passed-over = Events left out, as you asked: { $count }.
import-new-services = New services: { $names }.
import-new-staff = New specialists: { $names }.
import-bad = ⚠️ <b>Rows that can’t come in: { $count }.</b>
import-waits = Nothing is saved until you tap Apply. Clients get no message about it.
import-nothing-new = There is nothing to add.
import-outdated = ⚠️ Settings or bookings have changed since the preview, so please look again.
import-done = ✅ Added: { $added }. Already here: { $present }.
import-skipped-rows = Skipped: { $count }. They are in the file below.
import-where = { $kind ->
        [clients] Find them with /clients.
        [services] Clients can book them now. Say who does each in /settings.
       *[other] See them day by day in /today.
    }
import-check-settings = Clients can book the new services and specialists now. Check their hours and prices in /settings.
import-to-fix = These rows can’t come in, and the first column says why. Put them right, and send me this file.
