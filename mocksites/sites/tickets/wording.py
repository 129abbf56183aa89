"""The shop's name, and how it writes days, times and amounts."""

from mocksites.kit import Correspondent, Formats

BRAND = "Houselights"
BOX_OFFICE = Correspondent(BRAND, "tickets@houselights.example")
FORMATS = Formats(days="EEE, MMM d, y", times="h:mm a", moments="MMM d, y, h:mm a 'UTC'")
