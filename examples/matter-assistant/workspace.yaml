# A law firm's assistant for its own counsel. The firm is made up.
slug: harbour-law
name: Harbour Law
timezone: Europe/London

agents:
  clerk:
    model: main
    instructions: |
      You assist the counsel of Harbour Law with their matters.
      Be exact, say where a fact comes from, and say so when you do not know.
    topics: [Hearings and deadlines, Documents on a matter, Firm procedures]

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
