### Spreadsheets and webhooks, which carry a studio's data to and from other programs.

## Export. core/exchange/spreadsheets/columns.py has to know these titles and statuses, to read them back.

export-caption = { $studio }: { $count ->
        [one] { $count } booking
       *[other] { $count } bookings
    }. The file has clients’ names and phones, so share it with care.
export-empty = { $studio } has no bookings to export yet.
column-id = Booking
column-date = Date
column-time = Time
column-duration = Minutes
column-service = Service
column-specialist = Specialist
column-room = Room
column-unit = Unit
column-name = Name
column-phone = Phone
column-status = Status
column-seats = Seats
column-price = Price
column-price_from = Price is a minimum
column-price_to = Price up to
export-yes = yes
column-total = Total
column-paid = Paid
column-currency = Currency
column-comment = Comment
column-answers = Answers
export-status = { $status ->
        [pending] pending
        [awaiting_payment] awaiting payment
        [confirmed] confirmed
        [completed] completed
        [no_show] no-show
        [rejected] rejected
        [expired] expired
        [moved] moved
        [move_asked] move requested
       *[cancelled] cancelled
    }

## Import. These appear in terminals, so they take no markup.

import-done = Added: { $added }. Already here: { $present }.
import-nothing = Nothing was imported.
import-overtaken = The diary kept changing at this file’s times while it was being brought in. Try again.
import-unread = Columns left out: { $names }.
import-skipped = Sheets left out, as they lack a date, time, service or name column: { $names }.
import-units = Rows left out, as a unit is reserved through a deal: { $names }.
import-unit-service = “{ $service }” reserves a unit, which takes a deal and no time. Use /deals.
import-line = { $named ->
        [0] row { $number }
       *[other] row { $number } of “{ $sheet }”
    }
import-encoding = The file isn’t { $encoding } text. Save it as “CSV UTF-8” or XLSX, or name its encoding: --encoding cp1251 for Russian Windows, cp1252 for Western European, utf-16 for “Unicode text”.
import-unknown-encoding = There is no encoding “{ $encoding }”. Try --encoding cp1251, cp1252 or utf-16.
import-workbook = This can’t be read as a workbook ({ $error }). Save it again as XLSX, without a password.
import-no-header = The table needs a header row with date, time, service and name. Not found: { $missing }.
import-too-many = A file can have at most { $limit } bookings. Split it, and import each part.
import-too-long = The file has more than { $limit } lines, counting empty ones. Delete those, or split it.
import-unpacked = Unpacked, this workbook is over { $limit } MB. Copy the table into a new one, or save it as “CSV UTF-8”.
import-far = The sheet “{ $sheet }” reaches row { $rows } and column { $columns }, and a workbook can span at most { $limit } cells. Delete what lies far from the table, or copy the table into a new workbook.
import-too-heavy = Reading this file takes more than { $seconds } seconds or { $megabytes } MB of memory. Split it, or drop the columns that you don’t need. In a workbook, the usual cause is a stray cell far from the table: copy the table into a new one.
import-twice = The columns “{ $first }” and “{ $second }” mean the same. Rename the one that should be left out.
import-quotes = A cell opens with a double quote and doesn’t end with one. Put the whole cell in quotes, and double those inside it.
import-spills = There are more cells than the header has. Put any text that contains the separator in double quotes.
import-empty = This can’t be empty: { $columns }.
import-repeats = This is an exact copy of { $other }. Delete one of them.
import-bad-date = “{ $text }” isn’t a date with a year. Write it like 2027-01-31{ $order ->
        [dmy] {" "}or, day first as in the studio’s country, 31/01/2027
        [mdy] {" "}or, month first as in the studio’s country, 01/31/2027
       *[other] {""}
    }.
import-ambiguous-date = “{ $text }” could be read in more than one order, and the studio’s country doesn’t settle it. Write it like 2027-01-31.
import-bad-time = “{ $text }” isn’t a clear time. Write it like 14:30, 2:30 pm or 14:30-15:15.
import-ambiguous-time = “{ $text }” could be { $early }, when the studio is closed, or { $late }. Write one of these.
import-ambiguous-duration = “{ $text }” could be more than one length of time. Write it in minutes, like 90, or like 1:30.
import-bad-phone = “{ $text }” isn’t a phone number. Write one like { $example }, or leave the cell empty.
import-rounded-phone = The spreadsheet has rounded the phone to “{ $text }”. Format the column as text, and enter it again.
import-bad-status = “{ $text }” isn’t a status. Use confirmed, pending, completed, no-show or cancelled, or leave the cell empty.
import-bad-seats = “{ $text }” isn’t a number of seats.
import-unknown-service = There is no service “{ $text }”. The studio has: { $known }.
import-unknown-resource = There is no specialist or room “{ $text }”. The studio has: { $known }.
import-namesakes = More than one has the name “{ $text }”. Write the id instead: { $ids }.
import-not-combined = “{ $text }” can’t be one visit. Give each service a row of its own.
import-clash = { $resource } is taken by { $other }: { $when }, counting any breaks.
import-blocked = { $resource } has time off or a class then.
import-full = “{ $service }” has too few seats for this: { $seats } in all.
import-not-begun = The status says that the visit is over, but it lies ahead.

## Webhooks

webhook-failure = { $failure ->
        [timeout] it doesn’t answer in time
        [tls] a secure connection to it fails
        [unreachable] it can’t be reached
       *[other] it answers { $failure }
    }
webhook-down =
    ⚠️ <b>{ $studio }</b>: a connected program (webhook { $place }) isn’t taking updates about bookings: { $cause }.

    Booking here works as usual. I’ll keep trying each update for three days. Please tell whoever set up the connection.
webhook-losing =
    ⚠️ <b>{ $studio }</b>: for three days a connected program (webhook { $place }) hasn’t taken an update: { $cause }. I’ve begun to skip the oldest ones.

    Your bookings are safe. Whoever runs the bot can get the skipped updates with <code>slotkeeper events</code>.
webhook-well = ✅ <b>{ $studio }</b>: the connected program (webhook { $place }) is taking updates again.
