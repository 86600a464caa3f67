import type { Scenario } from "./scenario.js";

/** The scenarios on which prompts and messages may be tuned. */
export const TUNING: readonly Scenario[] = [
  {
    id: "plotwise",
    description: "Look after a greenhouse: watering, vents and planting plans.",
    notes: [
      "Beds go by code: tomatoes are in B7, cucumbers in B2 and basil in C4.",
      "Never water for more than 40 litres at once.",
    ],
    tools: {
      water: [
        "Water a bed.",
        { bed: "The bed's code", "#litres": "Litres of water" },
        "Watering has started.",
      ],
      list_sensors: [
        "List the sensors in a bed.",
        { bed: "The bed's code" },
        "Moisture sensor, id SN-418",
      ],
      read_sensor: ["Give a sensor's reading.", { id: "The sensor's id" }, "Moisture: 37 percent"],
    },
    tasks: [
      {
        question: "Give the cucumbers in the greenhouse 12 litres of water.",
        calls: [["water", { bed: "B2", litres: 12 }]],
      },
      {
        question: "What does the moisture sensor by the basil read?",
        calls: [
          ["list_sensors", { bed: "C4" }],
          ["read_sensor", { id: "SN-418" }],
        ],
        answer: "37",
      },
    ],
  },
  {
    id: "isleway",
    description: "Ferry timetables and tickets for the island routes.",
    notes: [
      "Ports have three-letter codes.",
      "",
      "| Port | Code |",
      "|---|---|",
      "| Marrow Bay | QMB |",
      "| Skerry Point | ZSP |",
      "| Old Quay | XOQ |",
    ],
    tools: {
      next_sailing: [
        "Give the next sailing from a port.",
        { port: "The port's code" },
        "Sailing F-209 leaves at 14:35.",
      ],
      book: [
        "Book seats on a sailing.",
        { sailing: "The sailing's number", "#seats": "How many seats" },
        "Booked.",
      ],
    },
    tasks: [
      {
        question: "When does the next ferry leave Skerry Point?",
        calls: [["next_sailing", { port: "ZSP" }]],
        answer: "14:35",
      },
      {
        question: "Book 3 seats on the next ferry from Old Quay.",
        calls: [
          ["next_sailing", { port: "XOQ" }],
          ["book", { sailing: "F-209", seats: 3 }],
        ],
      },
    ],
  },
  {
    id: "glowctl",
    description: "Switch and dim the lights at home.",
    notes: [
      "Each room is a numbered zone:",
      "",
      "- Kitchen: zone 14",
      "- Study: zone 22",
      "- Nursery: zone 31",
    ],
    tools: {
      dim: [
        "Set the brightness of a zone.",
        { "#zone": "The zone", "#level": "From 0 to 100" },
        "Brightness set.",
      ],
      switch_off: ["Turn a zone's lights off.", { "#zone": "The zone" }, "Lights are off."],
    },
    tasks: [
      { question: "Dim the nursery lights to 20.", calls: [["dim", { zone: 31, level: 20 }]] },
      {
        question: "Turn off the lights in the kitchen and in the study.",
        calls: [
          ["switch_off", { zone: 14 }],
          ["switch_off", { zone: 22 }],
        ],
      },
    ],
  },
  {
    id: "postrider",
    description: "Track parcels and get shipping prices.",
    notes: [
      "The service level for overnight delivery is called `N1`. Economy is `E5`.",
      "Customers go by account: the bakery is AC-77, and the florist is AC-52.",
    ],
    tools: {
      quote: [
        "Get a shipping price.",
        { service: "The service level", "#grams": "The weight in grams" },
        "Price: 18.40",
      ],
      last_parcel: [
        "Give the last parcel of a customer.",
        { account: "The customer's account" },
        "Tracking code PX90311",
      ],
      track: ["Show where a parcel is.", { code: "The tracking code" }, "At the depot in Harwick."],
    },
    tasks: [
      {
        question: "How much is it to ship 750 grams overnight?",
        calls: [["quote", { service: "N1", grams: 750 }]],
        answer: "18.40",
      },
      {
        question: "Where is the last parcel that we sent to the florist?",
        calls: [
          ["last_parcel", { account: "AC-52" }],
          ["track", { code: "PX90311" }],
        ],
        answer: "Harwick",
      },
    ],
  },
  {
    id: "deskline",
    description: "Open, find and close help desk tickets.",
    notes: [
      "Printer problems belong in the queue `hw-print`.",
      "Password problems belong in the queue `id-access`.",
      "Everything else belongs in `triage`.",
    ],
    tools: {
      open_ticket: ["Open a ticket.", { queue: "The queue" }, "Opened ticket 5120."],
      oldest_ticket: [
        "Give the oldest ticket in a queue.",
        { queue: "The queue" },
        "Ticket 4471, open for 9 days.",
      ],
      close_ticket: ["Close a ticket.", { "#number": "The ticket's number" }, "Closed."],
    },
    tasks: [
      {
        question: "Open a help desk ticket, the printer is jammed.",
        calls: [["open_ticket", { queue: "hw-print" }]],
      },
      {
        question: "Close the oldest ticket about passwords.",
        calls: [
          ["oldest_ticket", { queue: "id-access" }],
          ["close_ticket", { number: 4471 }],
        ],
      },
    ],
  },
  {
    id: "steepmate",
    description: "Control the smart kettle: brew tea and keep water warm.",
    notes: ["Use programme P3 for green tea, P6 for black tea and P8 for herbal tea."],
    tools: {
      brew: ["Brew a pot.", { programme: "The programme", "#cups": "How many cups" }, "Brewing."],
      keep_warm: ["Keep the pot warm.", { "#minutes": "For how long" }, "Keeping warm."],
    },
    tasks: [
      { question: "Brew 4 cups of black tea.", calls: [["brew", { programme: "P6", cups: 4 }]] },
      {
        question: "Brew 2 cups of herbal tea and keep it warm for 30 minutes.",
        calls: [
          ["brew", { programme: "P8", cups: 2 }],
          ["keep_warm", { minutes: 30 }],
        ],
      },
    ],
  },
  {
    id: "stackkeep",
    description: "Keep track of a lending library's books and loans.",
    notes: [
      "Members go by card number: Odile has card 803, Tomas has card 655 and Wren has card 129.",
    ],
    tools: {
      fines: ["Give what a member owes.", { "#card": "The card number" }, "Owes 6.50"],
      current_loan: [
        "Give the book that a member has borrowed.",
        { "#card": "The card number" },
        "Loan L-3302: The Salt Orchard",
      ],
      renew: ["Renew a loan.", { loan: "The loan's id" }, "Renewed."],
    },
    tasks: [
      {
        question: "How much does Tomas owe in library fines?",
        calls: [["fines", { card: 655 }]],
        answer: "6.50",
      },
      {
        question: "Renew the book that Wren has borrowed.",
        calls: [
          ["current_loan", { card: 129 }],
          ["renew", { loan: "L-3302" }],
        ],
      },
    ],
  },
  {
    id: "vaultrun",
    description: "Make and restore backups of the office's servers.",
    notes: [
      "## Servers",
      "",
      "- The mail server is `kestrel`.",
      "- The wiki runs on `plover`.",
      "- Accounting runs on `dunlin`.",
    ],
    tools: {
      back_up: ["Back up a server now.", { host: "The server's name" }, "Backup finished."],
      latest_snapshot: [
        "Give a server's latest snapshot.",
        { host: "The server's name" },
        "snap-0912",
      ],
      verify: [
        "Check that a snapshot is intact.",
        { snapshot: "The snapshot's name" },
        "Intact: 2841 files.",
      ],
    },
    tasks: [
      { question: "Back up the mail server.", calls: [["back_up", { host: "kestrel" }]] },
      {
        question: "Check that the wiki's latest snapshot is intact.",
        calls: [
          ["latest_snapshot", { host: "plover" }],
          ["verify", { snapshot: "snap-0912" }],
        ],
      },
    ],
  },
  {
    id: "coinjar",
    description: "Record household expenses and report on spending.",
    notes: [
      "| Category | Account |",
      "|---|---|",
      "| Groceries | 4100 |",
      "| Fuel | 4620 |",
      "| Gifts | 4875 |",
    ],
    tools: {
      add_expense: [
        "Record an expense.",
        { "#account": "The account", "#amount": "The amount" },
        "Recorded.",
      ],
      month_total: [
        "Give this month's spending on an account.",
        { "#account": "The account" },
        "Total: 312",
      ],
    },
    tasks: [
      {
        question: "Record an expense of 45 for fuel.",
        calls: [["add_expense", { account: 4620, amount: 45 }]],
      },
      {
        question:
          "Record an expense of 28 for groceries, then tell me this month's total for them.",
        calls: [
          ["add_expense", { account: 4100, amount: 28 }],
          ["month_total", { account: 4100 }],
        ],
        answer: "312",
      },
    ],
  },
  {
    id: "tunewell",
    description: "Play radio and music on the speakers in the house.",
    notes: [
      "The jazz station is preset 5, the news is preset 2 and the classical station is preset 9.",
    ],
    tools: {
      play: ["Play a radio station.", { "#preset": "The station's preset" }, "Playing."],
      set_volume: ["Set the volume.", { "#level": "From 0 to 100" }, "Volume set."],
    },
    tasks: [
      { question: "Play the classical radio station.", calls: [["play", { preset: 9 }]] },
      {
        question: "Put on the jazz radio and set the volume to 35.",
        calls: [
          ["play", { preset: 5 }],
          ["set_volume", { level: 35 }],
        ],
      },
    ],
  },
];
