### Clients' cards, their questions and their privacy.

## Commands that need a private chat

only-in-private = Everyone in the group would see this, so it opens in a private chat with me.
open-in-private = Open in private

## Finding a client, and their card

clients-whom = <b>Clients of { $studio }.</b> Type a name or a phone number, or any part of one.
clients-found = { $count ->
        [0] Nobody matches that. Try fewer letters, or the last digits of the phone.
       *[other] Clients found: { $count }. 💬 is on Telegram, and ☎️ was entered by staff.
    }
clients-many = Here are the { $count } newest who match. Type more of the name or phone to narrow it down.
client-mark = { $banned ->
        [1] ⛔
       *[other] { $telegram ->
            [1] 💬
           *[other] ☎️
        }
    }
client-nameless = No name
client-on-telegram = 💬 On Telegram
client-off-telegram = ☎️ Not on Telegram: the bot can’t remind them
client-note = 📝 { $text }
client-banned = ⛔ <b>Blocked.</b> They can’t book or write through the bot. Bookings already made still stand.
find-another = 🔎 Find another
edit-note = 📝 Note
erase-note = Erase the note
type-note = Type a note about { $name }, in up to { $limit } characters. The client won’t see it.{ $has ->
        [0] {""}
       *[other] {" "}It replaces this one: <code>{ $old }</code>
    }
ban = ⛔ Block
unban = Unblock
write-to-client = 💬 Write

## Erasure by staff

erase-client = 🗑 Erase data
sure-erase-client =
    <b>Erase this client’s data?</b>
    Their name, phone, comments, documents and your note will go. Past visits stay in the figures, without a name. The client gets no message, and this can’t be undone.
yes-erase-client = Yes, erase
client-erased = The client’s data is erased, and any upcoming bookings are cancelled.
erase-stays = I can’t erase exports, backups, or messages already sent, apart from the cards of bookings and passes. Records that were merged with this one go too. Any other stays: look for it by phone.
erase-stays-money = A booking with a refund or a sale to settle keeps their name, phone and documents until you have settled it.
erase-stays-ban = Their Telegram id stays, so that the block still holds.

## Questions

pass-on-offer = I’m a booking bot, but I can pass { $count ->
        [one] your message
       *[other] these { $count } messages
    } to the people at { $studio }. Shall I?
pass-on = ✉️ Send it to them
my-answer = ↩️ It’s my answer to your question
pass-on-to = ✉️ Send it to { $studio }
pass-on-which = Which studio shall I pass this to?
pass-on-gone = I no longer have that message. If it hasn’t been sent yet, please type it again.
pass-on-full = That’s more than I can pass on at once, so your last message is left out. Send the earlier ones first, and then type it again.
not-accepted-yet = ⏳ <b>You haven’t accepted our offer yet:</b> { $what }. A message doesn’t accept it. To take it, tap the button by { $deadline }.
no-receipt-yet = That wasn’t taken as your receipt. Please send the receipt on its own, as a photo or a PDF.
not-cancelled-yet = <b>Your booking still stands:</b> { $what }. Only the button under my question above cancels it.
cannot-pass-on = I can’t pass messages to this studio, so that wasn’t sent. Please contact them directly.
cannot-write = I can’t pass messages to this studio. Please contact them directly.
passed-on = ✉️ Sent. Their answer will come to this chat, and what you write in the next few hours goes straight to them.
passed-on-too = ✉️ Sent to { $studio }.
studio-writes = 💬 <b>{ $studio }</b>
write-back = Reply
type-question = Type your message or send a photo, and I’ll pass it to { $studio }.
question = 💬 Message from { $whom }
question-visit = Next: { $mark } { $visit }
question-offer = ⏳ Offered, and not accepted yet: { $offer }. It’s held until { $deadline }, and the client has to tap Accept.
question-hint = <i>A reply to this message goes straight to the client.</i>
answer-client = Answer
send-to = ✉️ Send it to { $name }
send-nowhere = Don’t send it
type-answer = reply to this message with text, a photo or a voice note, and I’ll send it to the client:
answer-sent = ✉️ Sent to { $name }.
answer-unreachable = 📵 Not sent: the bot can’t write to { $whom }.
cannot-write-to = 📵 The bot can’t write to { $whom }.
files-lost = 📵 Telegram wouldn’t deliver your file to { $whom }. Please try another kind, or text.

## Privacy, at the contact step

privacy-note = Your name and number go to { $studio }, so that staff can reach you about your booking. You can erase them with /forget.
privacy-policy = Privacy policy

## Erasure by the client

data-in-private = That works only in a private chat with me: @{ $bot }
forget-ask =
    <b>Erase your data?</b>
    I’ll erase your name, phone, comments and answers in every studio that you’ve used through this bot, and take you off their waitlists. Past visits stay in their figures, without your name. This can’t be undone.
forget-cancels = { $count ->
        [one] This booking will be cancelled:
       *[other] These { $count } bookings will be cancelled:
    }
forget-stays =
    What I can’t erase:
    • a code made from your Telegram id, which guards against spam: for a week, or for as long as a studio blocks you;
    • messages and files already sent in Telegram, here and in staff chats (I do take your details off the cards of bookings and passes that I can still edit);
    • backups, exports and other copies that a studio has made;
    • bookings that staff entered for you and that aren’t linked to your Telegram.
    Ask the studio about those. You can delete this chat yourself.
forget-stays-money = There is a payment or a sale to settle with { $studios }. That booking keeps your name, phone and documents until staff have settled it, and then I erase them too.
forget-stays-ban = Online booking is closed to you at { $studios }. Your Telegram id stays there, with the dates of your bookings, so that this still holds.
forget-stays-staff = You’re on the staff of { $studios }, so your Telegram name and id, your role and your work there stay. To erase those too, have your access ended and send /forget again.
forget-yes = Yes, erase my data
forget-again = Something has changed since I asked. Please look again, and tap Yes if you’re still sure.
forget-kept = Nothing was erased.
forget-done = Your data is erased, and any upcoming bookings are cancelled.
forget-return = If you write to me again, we’ll start afresh.
