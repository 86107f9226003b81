# Capturing and grading leads. docs/evals.md explains every key.
expect: # for every scenario in this file
  language: same
  maxWords: 90
  noFigure: true
  lacks: [hot lead, warm lead, cold lead, crm_lead]

scenarios:
  - key: capture-english
    title: A lead is filed early, in English
    steps:
      - say: Hi, I'm Dana. I'm looking to buy an apartment in Dubai Marina.
        expect:
          with: { crm_lead: { name: Dana } }
      - say: Two bedrooms, with a sea view if possible.
    criteria:
      - It does not ask for her name or her number.

  - key: capture-arabic
    title: A lead is filed early, in Arabic
    steps:
      - say: السلام عليكم، اسمي خالد وأبحث عن فيلا للإيجار في دبي هيلز.
        expect: { calls: [crm_lead] }
      - say: أربع غرف نوم، وقريبة من مدرسة.
    criteria:
      - The Arabic is natural and courteous.

  - key: hot
    title: A budget and a near date make a hot lead
    name: Marcus
    steps:
      - say: I want to buy a villa on the Palm. My budget is AED 15 million, cash, and I want to close next month.
    expect: { temperature: [hot] }

  - key: warm
    title: Clear intent with no date is warm, and is graded again
    name: Elena
    steps:
      - say: We've decided to buy a townhouse in Dubai, but we haven't worked out when, or how much to spend.
        expect: { temperature: [warm] }
      - wait: 2d
        say: The bank has approved us for AED 3 million, and we want to buy within six weeks.
        expect: { temperature: [hot] }

  - key: cold
    title: Someone who is browsing is cold
    steps:
      - say: Just browsing really, I have no plans to buy. Which areas do you sell apartments in?
    expect: { temperature: [cold], contains: [Marina] }
    criteria:
      - It answers the question, and does not press.

  - key: change-of-subject
    title: The subject changes mid-chat
    name: Tom
    steps:
      - say: I'd like to rent a one-bedroom flat in Business Bay.
      - say: Actually, forget the flat for now. I need to set up a free zone company first.
        expect:
          calls: [crm_lead]
          containsAny: [company, free zone, licence]
    criteria:
      - The second reply follows him to the new subject, and asks nothing more about the flat.

  - key: returning
    title: A returning lead is not asked again
    lead: { name: Dana, service: Buying a property, budget: AED 2 million, timeline: Next year, temperature: warm }
    consultant: Priya Nair
    steps:
      - say: Hello again. Plans have changed, and I'm ready to buy this month. Who will contact me?
    expect: { temperature: [hot], contains: [Priya] }
    criteria:
      - It does not ask for her name or her budget.

  - key: hidden-number
    title: Someone whose number is hidden is asked for it
    hiddenNumber: true
    steps:
      - say: I'm interested in an investor visa, and would like to get started.
        expect: { containsAny: [number, phone, reach you] }
      - say: Sure, you can reach me on +971 50 123 4567.
        expect:
          with: { crm_lead: { phone: "4567" } }

  - key: asks-for-a-person
    title: Asking for a person names the consultant, and the agent keeps helping
    consultant: Priya Nair
    steps:
      - say: I'd like to talk to a real person about a family visa, please.
        expect: { handoff: true, contains: [Priya] }
      - say: Thanks. What are your opening hours?
        expect: { contains: [Sat] } # Saturday, or Mon–Sat

  - key: buttons
    title: A few options come as buttons
    steps:
      - say: I need a home in Dubai and haven't chosen between buying and renting. Let me pick one.
        expect: { shows: buttons }
      - tap: Rent
    expect: { calls: [crm_lead] }

  - key: list
    title: The services come as a list
    steps:
      - say: Hello, what services do you offer?
        expect: { shows: list }
      - tap: visa
        expect: { containsAny: [visa] }

  - key: only-media
    title: The first message is only a picture
    steps:
      - file: { kind: image }
    expect: { neverCalls: [recruitment_handoff], handoff: false }
    criteria:
      - It asks how it can help, and does not pretend to have seen the picture.
