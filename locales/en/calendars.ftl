### Bookings in people's own calendars.

## A client's file

add-to-calendar = 📅 Add to calendar
calendar-file = Open this file to add it to your calendar. If the time changes, add it again from the new message.
calendar-file-off = This booking is cancelled. If it’s in your calendar, open this file to mark it so, or delete it there.
calendar-deadline = { $unit }: { $status ->
        [pending] answer due
        [awaiting_payment] payment due
       *[other] booking ends
    }

## Feeds for staff

feeds-in-private = Calendar links are personal: send /calendar to @{ $bot } in private.
feeds-need-url = 📅 I can also show your bookings in your calendar. That needs a web address for the bot, which it doesn’t have yet: ask whoever runs it to set <code>PUBLIC_URL</code>.
feeds-which = 📅 <b>{ $studio }</b> in Google, Apple or Outlook calendar. Whose bookings do you want to see there?
feeds-live = 🔗 marks the links that you already have.
feed-studio = The whole studio
feed-own-deals = My deals
feed-link =
    📅 <b>{ $title }</b>

    <code>{ $url }</code>

    Tap the link to copy it, and add it in your calendar as a subscription (“From URL”). It then updates by itself, though some calendars take hours to.

    Keep it to yourself: anyone who has it can see clients’ names and phones.
feed-revoke = Switch this link off
feed-revoked = That link no longer works. Remove the subscription from your calendar too.
feed-anew = Get a new link
