### Exports, imports and privacy.

menu-export = Bookings as a spreadsheet
menu-forget = Erase my data
