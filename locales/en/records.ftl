### Exports, imports and privacy.

menu-export = Bookings as a spreadsheet
menu-forget = Erase my data

## The contact step

privacy-note = Your name and number go to the staff of { $studio }, so that they can reach you about your booking. You can erase them with /forget.
privacy-policy = Privacy policy
