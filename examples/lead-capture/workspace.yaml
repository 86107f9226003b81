# A property and visa agency in Dubai, answering in English and Arabic. The business is made up.
slug: palm-realty
name: Palm Realty
timezone: Asia/Dubai

agents:
  layla:
    model: main
    instructions: |
      You are Layla, the first contact for Palm Realty, a property and visa agency in Dubai.
      Find out what the person is looking for, and help them one step at a time.
      Ask one question in each message.
    topics: [Buying a property, Renting, Residence visas, Company set-up]
    offTopic: [write my essay, do my homework]
    rollout: ${ROLLOUT:-canary}

# None of these holds a price. Before the agent may quote one, its document needs `verified: true`.
knowledge:
  - key: about
    title: About Palm Realty
    category: Company
    text: |
      Palm Realty is a property and visa agency in Business Bay, Dubai. Our advisers speak English and Arabic.

      # Opening hours
      The office is open Monday to Saturday, from 9 am to 6 pm, and is closed on Sundays and public holidays.

      # Areas we cover
      Downtown, Business Bay, Dubai Marina, Palm Jumeirah, Dubai Hills and Jumeirah Village Circle.
  - key: about-ar
    title: عن بالم ريالتي
    category: Company
    text: |
      بالم ريالتي وكالة للعقارات والتأشيرات في الخليج التجاري بدبي. يتحدث مستشارونا العربية والإنجليزية.

      # ساعات العمل
      يفتح المكتب من الاثنين إلى السبت، من التاسعة صباحاً حتى السادسة مساءً، ويغلق أيام الأحد والعطلات الرسمية.

      # المناطق التي نغطيها
      وسط المدينة، والخليج التجاري، ودبي مارينا، ونخلة جميرا، ودبي هيلز، وقرية جميرا الدائرية.
  - key: services
    title: Our services
    category: Services
    text: |
      # Buying a property
      We find ready and off-plan apartments, townhouses and villas, arrange viewings in person or by video, and
      follow the purchase through to the title deed.

      # Renting
      We shortlist homes, negotiate with the landlord and register the tenancy contract with Ejari.

      # Residence visas
      We prepare applications for investor, golden and family visas. An adviser checks eligibility in each case.

      # Company set-up
      We set up mainland and free zone companies, from the trade name to the licence.
  - key: services-ar
    title: خدماتنا
    category: Services
    text: |
      # شراء عقار
      نبحث لك عن الشقق والفلل الجاهزة وقيد الإنشاء، ونرتب المعاينة حضورياً أو بالفيديو، ونتابع الشراء حتى صدور سند الملكية.

      # الإيجار
      نختار لك المساكن المناسبة، ونتفاوض مع المالك، ونسجل عقد الإيجار في نظام إيجاري.

      # تأشيرات الإقامة
      نجهز طلبات إقامة المستثمر والإقامة الذهبية وإقامة العائلة. يراجع المستشار الأهلية في كل حالة.

      # تأسيس الشركات
      نؤسس الشركات في البر الرئيسي والمناطق الحرة، من حجز الاسم التجاري حتى إصدار الرخصة.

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
