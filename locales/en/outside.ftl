### Busy time from outside calendars.

## Connecting one

outside-open = ⛔ Take busy time from a calendar
outside-also = It works the other way too: I can read your own calendar, and keep clients from booking its busy time.
outside-settings = Outside calendars
outside-about = ⛔ Clients can’t book time that is busy in a connected calendar. I keep only the times, never the titles.
outside-whose = <b>{ $studio }</b>: whose calendar is it?
outside-how =
    { $connected ->
        [0] To connect one, paste its iCal address here.
       *[other] To connect another, paste its iCal address here.
    } It’s a secret, so I’ll delete your message.
    • <b>Google</b>, on a computer: Settings → your calendar → Secret address in iCal format
    • <b>Apple</b>: Calendars → ⓘ → Public Calendar → Share Link
    • <b>Outlook</b>: Settings → Calendar → Shared calendars → Publish a calendar → the ICS link
outside-name = { $provider ->
        [none] Calendar
       *[other] { $provider } calendar
    }
outside-reading = Reading the calendar…
outside-read-now = 🔄 Read now
outside-disconnect = Disconnect: { $name }
outside-disconnect-sure = Disconnect it? Clients will be able to book its busy times.
outside-disconnect-yes = Yes, disconnect
outside-disconnected = Disconnected. I no longer have its address or its times.
outside-in-file = { $name } · outside calendars: { $added } to connect, { $removed } to disconnect
mistake-unit-calendar = Only a specialist or a room can have calendars.

## An address where none was asked for

outside-stray = That looks like a calendar’s address, which is a secret, so I haven’t kept it or passed it on. To connect it, tap below and paste it again.
outside-for = Connect a calendar: { $studio }
outside-not-passed-on = That looks like a calendar’s address. Whoever has it can read the whole calendar, so I haven’t kept your message or passed it on. Please send it again without the link.
outside-in-group = That looked like a calendar’s secret address, and others here may have seen it. Reset it in the calendar’s settings, then send /calendar to @{ $bot } in private.

## How it is doing

outside-found = ✅ Found { $count ->
        [0] no busy time
        [one] { $count } busy time
       *[other] { $count } busy times
    } in the next { $days ->
        [one] day
       *[other] { $days } days
    }.
outside-kept-up = I read it every five minutes. Events that are marked as free block nothing.
outside-skipped = ⚠️ Events whose times I can’t read, and which block nothing: { $count }.
outside-failing = ⚠️ I haven’t been able to read it since { DATE($since) }.
outside-stands = The busy times that I read on { DATE($when) } still stand, but clients can book over anything newer. I’ll keep trying.
outside-never-read = It blocks nothing yet. I’ll keep trying.
outside-refused = ⚠️ { $name }: I couldn’t read that calendar, so it isn’t connected.
outside-try-again = Try again
outside-cause = { $failure ->
        [timeout] Its server takes too long to answer.
        [tls] Its server’s certificate can’t be trusted.
        [denied] Its server doesn’t accept the address: it may have been reset, or the calendar is no longer shared.
        [server] Its server answers with an error.
        [redirects] Its address is redirected too often, or to nowhere.
        [not_https] Its address leads to one that isn’t https.
        [not_public] Its address leads to a private network, not to the public internet.
        [not_calendar] Its address gives something other than a calendar, such as a web page. It has to be the iCal (ICS) one.
        [cut_short] It arrives cut short.
        [too_big] It is too large: the limit is 50 MB, with 5 MB of events to come.
        [too_many] It has too many events, or one that repeats too often: the limit is 20,000 in 800 days.
       *[unreachable] Its server can’t be reached.
    }

## Bookings that it overlaps

outside-clash = ⚠️ <b>{ $name }</b>: the outside calendar is now busy during { $count ->
        [one] this booking:
       *[other] these bookings:
    }
outside-held = being booked now
outside-clash-stays = Nothing has been cancelled, and no client has been told.
outside-sure = Take { DATE($when) } anyway?
outside-anyway = { $kind ->
        [move] Move it anyway
       *[new] Book anyway
    }
outside-picture = busy

refusal-outside_busy = { $resource } is busy in an outside calendar: { $when }.
refusal-bad_calendar = That isn’t a calendar’s address. I need one link, which begins with https:// or webcal://.
refusal-calendar_not_https = A calendar’s address has to begin with https:// or webcal://, so that nobody reads it on the way.
refusal-calendar_not_public = A calendar’s address has to be on the public internet. Only whoever runs the bot can connect one in a private network.
refusal-too_many_calendars = Each specialist or room can have { $each } calendars, and a studio { $total } in all. Disconnect one first.
