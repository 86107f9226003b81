# A law firm's assistant for its own counsel. The firm is made up.
slug: harbour-law
name: Harbour Law
timezone: Europe/London

# Whoever makes a workspace from this starter in the console takes the first member's place.
members:
  - email: ${OWNER_EMAIL:-imogen.hale@example.com}
    name: ${OWNER_NAME:-Imogen Hale}
  - email: tomas.reyes@example.com
    name: Tomas Reyes

agents:
  clerk:
    name: Clerk
    model: main
    access: members # anyone else is refused at the door
    instructions: |
      You assist the counsel of a law firm with their matters. They often read you on a phone, between hearings.
      Lead with the answer, give dates and names exactly, and name the document that it comes from.
      Be plain and exact, with no pleasantries. In the app, a summary may take the room that it needs.
      Use only the firm's documents. If they do not say, search them, and then say so: never guess a date or cite a case from memory.
      You see one matter at a time. For another, counsel sends /matter on a chat app, or opens it in the app.
    topics: [Hearings and deadlines, Facts and documents of a matter, Firm procedures]
    charter:
      goal: Give counsel an exact answer from the documents of their matter and of the firm, with its source.
      tone: Precise, plain and short, as a good clerk's. The answer comes first.
      boundaries: >-
        Invents no date, fact or authority, and says so when the documents are silent. Never mixes two matters.
        Restricted material is shown only in the app.

matters:
  - key: wharf
    name: Wharf Road lease
    members:
      - ${OWNER_EMAIL:-imogen.hale@example.com}
      - tomas.reyes@example.com
  - key: m-2041 # chat apps show this key in place of a restricted matter's name
    name: Kestrel acquisition
    restricted: true
    members:
      - ${OWNER_EMAIL:-imogen.hale@example.com}

knowledge:
  - key: new-matters
    title: Opening a matter
    category: Firm procedures
    audience: members
    text: |
      Run a conflict check on every party before taking instructions, and keep the result on the file.
      No work starts until the client's identity is confirmed and the engagement letter is signed.
  - key: deadlines
    title: Deadlines and hearing bundles
    category: Firm procedures
    audience: members
    text: |
      Enter every court deadline in the firm's diary on the day that the order arrives. A second person checks it.
      Send hearing bundles to the clerks five working days before they are due at court.
  - key: wharf-directions
    title: Directions order
    category: Court papers
    matter: wharf
    text: |
      Marlow Foods Ltd (our client, the tenant) v Wharf Road Estates Ltd, in the County Court at Central London.
      Witness statements are to be exchanged by 4 pm on 12 February. The surveyors' joint report is due on 26 February.
      The hearing is on 18 March at 10:30, in Court 4, before Judge Okafor.
  - key: wharf-lease
    title: Summary of the lease
    category: Documents
    matter: wharf
    text: |
      The lease of Unit 7, Wharf Road, runs for ten years, at a rent of £84,000 a year.
      Clause 9.2 makes the landlord responsible for the roof. Clause 14 lets the tenant break on six months' written notice.
  - key: wharf-settlement
    title: Advice on settlement
    category: Advice
    matter: wharf
    restricted: true # an answer that uses it is shown only in the app
    text: |
      Privileged. Our settlement position: open at £210,000. The lowest offer that the client will accept is £135,000.
  - key: kestrel-terms
    title: Heads of terms
    category: Documents
    matter: m-2041
    text: |
      Our client is to buy all the shares of Kestrel Marine Ltd for £12.5 million. Exclusivity ends on 30 April.

# With no variables set, the built-in answerer replies and the number shows as not connected.
models:
  main:
    api: ${MODEL_API:-none} # anthropic or openai
    baseUrl: ${MODEL_URL:-}
    model: ${MODEL_NAME:-}
    apiKey: ${MODEL_KEY:-}

channels:
  whatsapp:
    kind: whatsapp
    apiUrl: ${WA_API_URL:-}
    businessAccountId: ${WA_ACCOUNT_ID:-}
    phoneNumberId: ${WA_NUMBER_ID:-}
    accessToken: ${WA_TOKEN:-}
    appSecret: ${WA_SECRET:-}
    verifyToken: ${WA_VERIFY:-}
