import type { Scenario } from "./scenario.js";

/** The scenarios for the reported figure. Don't tune on them. */
export const HELD_OUT: readonly Scenario[] = [
  {
    id: "hearthly",
    description: "Control the heating: radiators, the boiler and their schedules.",
    notes: ["Radiators go by valve: the bedroom has V12, the bathroom V30 and the hall V45."],
    tools: {
      set_temperature: [
        "Set a radiator's temperature.",
        { valve: "The valve", "#degrees": "Degrees Celsius" },
        "Temperature set.",
      ],
      battery: [
        "Give the charge of a valve's battery.",
        { valve: "The valve" },
        "Charge: 64 percent",
      ],
    },
    tasks: [
      {
        question: "Set the bathroom radiator to 23 degrees.",
        calls: [["set_temperature", { valve: "V30", degrees: 23 }]],
      },
      {
        question: "Set the radiators in the bedroom and the hall to 17 degrees.",
        calls: [
          ["set_temperature", { valve: "V12", degrees: 17 }],
          ["set_temperature", { valve: "V45", degrees: 17 }],
        ],
      },
    ],
  },
  {
    id: "roomly",
    description: "Find and reserve meeting rooms at the office.",
    notes: [
      "| Room | Key |",
      "|---|---|",
      "| Boardroom | R-501 |",
      "| Garden room | R-114 |",
      "| Attic | R-730 |",
    ],
    tools: {
      capacity: [
        "Give the number of people that a room holds.",
        { room: "The room's key" },
        "Holds 16 people.",
      ],
      free_slot: [
        "Give a room's next free slot.",
        { room: "The room's key" },
        "Slot S-88, at 11:00.",
      ],
      reserve: ["Reserve a slot.", { slot: "The slot's id" }, "Reserved."],
    },
    tasks: [
      {
        question: "How many people fit in the attic meeting room?",
        calls: [["capacity", { room: "R-730" }]],
        answer: "16",
      },
      {
        question: "Reserve the next free slot in the boardroom.",
        calls: [
          ["free_slot", { room: "R-501" }],
          ["reserve", { slot: "S-88" }],
        ],
      },
    ],
  },
  {
    id: "pawpost",
    description: "Feed pets with the automatic feeders, and see what they ate.",
    notes: [
      "Each pet has its own bowl:",
      "",
      "- The cat: bowl 3",
      "- The dog: bowl 8",
      "- The rabbit: bowl 6",
    ],
    tools: {
      feed: ["Fill a bowl.", { "#bowl": "The bowl", "#grams": "Grams of food" }, "Served."],
      food_left: [
        "Give what is left in a bowl's store.",
        { "#bowl": "The bowl" },
        "940 grams left.",
      ],
    },
    tasks: [
      { question: "Feed the dog 150 grams.", calls: [["feed", { bowl: 8, grams: 150 }]] },
      {
        question: "Feed the rabbit 40 grams, then tell me how much of its food is left.",
        calls: [
          ["feed", { bowl: 6, grams: 40 }],
          ["food_left", { bowl: 6 }],
        ],
        answer: "940",
      },
    ],
  },
  {
    id: "shiplog",
    description: "Deploy the company's apps and inspect their builds.",
    notes: [
      "The web shop is the project `mercury`.",
      "The mobile app is the project `juniper`.",
      "The blog is the project `quill`.",
    ],
    tools: {
      restart: ["Restart a project's app.", { project: "The project" }, "Restarted."],
      latest_build: [
        "Give a project's latest build.",
        { project: "The project" },
        "Build 7731 passed.",
      ],
      deploy: ["Deploy a build.", { "#build": "The build's number" }, "Deployed."],
    },
    tasks: [
      { question: "Restart the blog app.", calls: [["restart", { project: "quill" }]] },
      {
        question: "Deploy the latest build of the web shop.",
        calls: [
          ["latest_build", { project: "mercury" }],
          ["deploy", { build: 7731 }],
        ],
      },
    ],
  },
  {
    id: "binwise",
    description: "Check and reorder the stock in a warehouse.",
    notes: [
      "Items go by SKU: candles are K-204, napkins are K-918 and matches are K-377.",
      "Orders are sent to the supplier each evening.",
    ],
    tools: {
      in_stock: [
        "Give how many of an item are in stock.",
        { sku: "The item's SKU" },
        "In stock: 58",
      ],
      reorder: [
        "Order more of an item.",
        { sku: "The item's SKU", "#quantity": "How many" },
        "Ordered.",
      ],
    },
    tasks: [
      {
        question: "How many napkins do we have in stock?",
        calls: [["in_stock", { sku: "K-918" }]],
        answer: "58",
      },
      {
        question: "Reorder 200 candles and 50 matches.",
        calls: [
          ["reorder", { sku: "K-204", quantity: 200 }],
          ["reorder", { sku: "K-377", quantity: 50 }],
        ],
      },
    ],
  },
  {
    id: "sudsy",
    description: "Run the washing machine and the dryer.",
    notes: ["Wash wool on cycle W2, towels on cycle W9 and silk on cycle W4."],
    tools: {
      wash: ["Start a wash.", { cycle: "The cycle", "#spin": "The spin speed" }, "Washing."],
      dry: ["Run the dryer after the wash.", { "#minutes": "For how long" }, "The dryer is set."],
    },
    tasks: [
      {
        question: "Wash the wool with a spin speed of 600.",
        calls: [["wash", { cycle: "W2", spin: 600 }]],
      },
      {
        question: "Wash the towels at spin 1200 and dry them for 50 minutes.",
        calls: [
          ["wash", { cycle: "W9", spin: 1200 }],
          ["dry", { minutes: 50 }],
        ],
      },
    ],
  },
  {
    id: "billfold",
    description: "Look up customers' invoices and send payment reminders.",
    notes: [
      "## Customers",
      "",
      "- Harbour Cafe is `C-19`.",
      "- Linden School is `C-46`.",
      "- Pike Garage is `C-83`.",
    ],
    tools: {
      balance: ["Give what a customer owes.", { customer: "The customer's id" }, "Owes 1270"],
      overdue_invoice: [
        "Give a customer's overdue invoice.",
        { customer: "The customer's id" },
        "Invoice INV-6604, 21 days late.",
      ],
      remind: [
        "Send a reminder for an invoice.",
        { invoice: "The invoice's number" },
        "Reminder sent.",
      ],
    },
    tasks: [
      {
        question: "What is the balance that Pike Garage owes on its invoices?",
        calls: [["balance", { customer: "C-83" }]],
        answer: "1270",
      },
      {
        question: "Send Linden School a reminder for its overdue invoice.",
        calls: [
          ["overdue_invoice", { customer: "C-46" }],
          ["remind", { invoice: "INV-6604" }],
        ],
      },
    ],
  },
  {
    id: "tidewatch",
    description: "Tide times and surf conditions along the coast.",
    notes: [
      "| Beach | Station |",
      "|---|---|",
      "| Gull Sands | 2071 |",
      "| Cable Cove | 3958 |",
      "| Long Strand | 1146 |",
    ],
    tools: {
      high_tide: [
        "Give the time of the next high tide.",
        { "#station": "The station" },
        "High tide at 18:12.",
      ],
      nearest_buoy: [
        "Give the buoy that is nearest to a station.",
        { "#station": "The station" },
        "Buoy BY-7",
      ],
      wave_height: [
        "Give the height of the waves at a buoy.",
        { buoy: "The buoy" },
        "Waves: 2.4 metres",
      ],
    },
    tasks: [
      {
        question: "When is high tide at Cable Cove?",
        calls: [["high_tide", { station: 3958 }]],
        answer: "18:12",
      },
      {
        question: "How high are the waves at the buoy nearest to Gull Sands?",
        calls: [
          ["nearest_buoy", { station: 2071 }],
          ["wave_height", { buoy: "BY-7" }],
        ],
        answer: "2.4",
      },
    ],
  },
  {
    id: "fleetfoot",
    description: "Locate, lock and service the company's vehicles.",
    notes: [
      "Vehicles go by unit: the delivery van is U-61, the pickup is U-27 and the minibus is U-90.",
    ],
    tools: {
      locate: [
        "Show where a vehicle is.",
        { unit: "The vehicle's unit" },
        "Parked on Alder Street.",
      ],
      lock: ["Lock a vehicle's doors.", { unit: "The vehicle's unit" }, "Locked."],
    },
    tasks: [
      {
        question: "Where is the company's minibus parked?",
        calls: [["locate", { unit: "U-90" }]],
        answer: "Alder",
      },
      {
        question: "Lock the doors of the delivery van and the pickup.",
        calls: [
          ["lock", { unit: "U-61" }],
          ["lock", { unit: "U-27" }],
        ],
      },
    ],
  },
  {
    id: "mailloom",
    description: "Send newsletters and manage their mailing lists.",
    notes: [
      "The list for volunteers is `ml-vol2`.",
      "The list for donors is `ml-giv7`.",
      "The list for the press is `ml-med4`.",
    ],
    tools: {
      subscribers: ["Count the subscribers of a list.", { list: "The list" }, "483 subscribers"],
      latest_draft: [
        "Give the latest draft newsletter of a list.",
        { list: "The list" },
        "Draft D-215: Spring news",
      ],
      send: ["Send a draft.", { draft: "The draft's id" }, "Sent."],
    },
    tasks: [
      {
        question: "How many subscribers does the donors' newsletter have?",
        calls: [["subscribers", { list: "ml-giv7" }]],
        answer: "483",
      },
      {
        question: "Send the latest draft newsletter for the volunteers.",
        calls: [
          ["latest_draft", { list: "ml-vol2" }],
          ["send", { draft: "D-215" }],
        ],
      },
    ],
  },
];
