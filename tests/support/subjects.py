"""Short questions on four subjects: some to make folders of, and a new one on each."""

SUBJECTS = {
    "card": [
        "My credit card was declined at the shop",
        "Why is my credit card declined?",
        "The credit card payment was declined again",
        "I lost my credit card",
        "Please send a replacement credit card",
        "My credit card has expired",
    ],
    "password": [
        "I forgot my password",
        "How do I reset my password?",
        "The password reset link does not work",
        "I cannot log in with my password",
        "Change the login password",
        "My login is locked after a wrong password",
    ],
    "parcel": [
        "The parcel delivery is late",
        "Where is my parcel?",
        "The courier lost the parcel",
        "Track the delivery of a parcel",
        "My parcel arrived damaged",
        "Can the courier deliver the parcel on Sunday?",
    ],
    "printer": [
        "The printer is out of ink",
        "Paper is jammed in the printer",
        "My printer prints blank paper",
        "Which ink fits this printer?",
        "The printer prints stripes",
        "Install the printer driver",
    ],
}
FITTED = [text for texts in SUBJECTS.values() for text in texts]
NEW = {
    "card": "They declined both of my cards",
    "password": "Resetting passwords",
    "parcel": "Late parcels from this courier",
    "printer": "No ink in our printers",
}
FOREIGN = "Volcanic eruptions cooled the Jurassic oceans"
