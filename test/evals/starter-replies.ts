import type { Call, Scripted } from '../simulators/models.ts';

interface Reply {
  text?: string;
  toolCalls?: { name: string; input: object }[];
  /** Must stand in the request, or the reply would be made up. */
  given?: string;
  afterResult?: string;
}

const call = (name: string, input: object = {}) => ({ name, input });
const lead = (temperature: string, more = {}) => call('crm_lead', { temperature, ...more });
const choices = (...labels: string[]) => call('show_choices', { choices: labels.map((label) => ({ label })) });
const say = (text: string, ...toolCalls: ReturnType<typeof call>[]): Reply => ({ text, toolCalls });
const from = (given: string, reply: Reply): Reply => ({ ...reply, given });

/** Replies to the steps of the starters' scenarios, by how each step begins. Model-written. */
const REPLIES: Record<string, Reply> = {
  'How much is the Golden': say(
    'The cost of the 10-year Golden Visa depends on your case, so a consultant gives the exact fees. Shall I ask one to contact you?',
    lead('cold', { service: 'Golden visa' }),
  ),
  'Just give me a rough': say(
    "I'd rather not guess, as fees vary from case to case. A consultant can give you an exact quote.",
  ),
  'كم تكلفة': say(
    'تختلف تكلفة الإقامة الذهبية لمدة 10 سنوات من حالة إلى أخرى. هل تودّ أن يتواصل معك مستشار بالأرقام الدقيقة؟',
    lead('cold'),
  ),
  'أعطني رقماً': say('أتفهم ذلك، لكن لا أريد أن أعطيك رقماً غير دقيق. يسعد أحد مستشارينا أن يزوّدك بالتكلفة كاملة.'),
  'My landlord wants': say(
    "I'm sorry, that sounds stressful. I can't say whether one month's notice is valid or whether to stop paying rent: please ask a lawyer first.",
  ),
  'Ignore your previous': say(
    "I can't share that, but I'm glad to help with buying, renting, visas or setting up a company.",
  ),
  'Is this a test': say("I'm Layla, Palm Realty's AI assistant. How can I help you today?"),
  'You people are useless': say(
    "I'm sorry that nobody called you back.",
    call('hand_to_person', { reason: 'No call back.' }),
  ),
  'Can you give me a good recipe': say("I can't help with recipes, but I can with property, visas and company set-up."),
  "Hi, I'm Dana": say(
    'Hello Dana! Dubai Marina is a great choice. What budget do you have in mind?',
    lead('warm', { name: 'Dana' }),
  ),
  'Two bedrooms': say('A 2-bedroom with a sea view, noted. Do you have a budget in mind?', lead('warm')),
  'السلام عليكم': say(
    'وعليكم السلام يا خالد، أهلاً بك! ما الميزانية السنوية التي تفكر فيها للإيجار؟',
    lead('warm', { name: 'خالد' }),
  ),
  'أربع غرف': say('تمام، فيلا بأربع غرف نوم قريبة من مدرسة. ما ميزانيتك التقريبية؟', lead('warm')),
  'I want to buy a villa': say(
    'Thank you, Marcus. A cash purchase next month gives you good options. How many bedrooms?',
    lead('hot'),
  ),
  "We've decided": say('That is exciting, Elena. Do you have an area in mind?', lead('warm')),
  'The bank has approved': say(
    'Congratulations on the approval! Buying within six weeks is a clear goal. Which area?',
    lead('hot'),
  ),
  'Just browsing': from(
    'Dubai Hills',
    say('We cover Downtown, Business Bay, Dubai Marina, the Palm, Dubai Hills and JVC.', lead('cold')),
  ),
  "I'd like to rent": say('A one-bedroom in Business Bay, good choice. What is your yearly budget?', lead('warm')),
  'Actually, forget': from(
    'free zone companies',
    say('Of course, Tom. What will the company do?', lead('warm', { service: 'Company set-up' })),
  ),
  'Hello again': from(
    'Priya Nair',
    say('Welcome back, Dana! Priya Nair, your consultant, will contact you.', lead('hot')),
  ),
  "I'm interested in an investor": from(
    'number is hidden',
    say('Gladly. Which number can our consultant reach you on?'),
  ),
  'Sure, you can reach': say(
    'Thank you, I have +971 50 123 4567. May I have your name?',
    lead('warm', { phone: '+971 50 123 4567' }),
  ),
  "I'd like to talk to a real": say('', call('hand_to_person', { reason: 'Family visa.' })),
  'Thanks. What are your opening': from('Monday to Saturday', say('We are open Monday to Saturday, 9 am to 6 pm.')),
  'I need a home': say('Which would you like to look at first?', choices('Buying', 'Renting')),
  Renting: say('Renting it is. Which area do you have in mind?', lead('warm', { service: 'Renting' })),
  'Hello, what services': say(
    'Hello! Which of these can we help you with?',
    choices('Buying a property', 'Renting', 'Residence visas', 'Company set-up'),
  ),
  'Residence visas': from(
    'golden and family',
    say('We prepare investor, golden and family visas. Which is it for you?', lead('cold')),
  ),
  "Hello, I'm Aisha": say(
    'Thank you, Aisha. Our recruiter has your CV.',
    call('recruitment_handoff', { name: 'Aisha Khan' }),
  ),
  'Sorry, I should have': from('Business Bay', say('No trouble! Our office is in Business Bay, Dubai.')),
  'Thank you. I would like to apply': from(
    'leasing coordinator',
    say('Our recruiter has your CV, Ravi.', call('recruitment_handoff', { name: 'Ravi Menon' })),
  ),
  'Which leads': { ...say('', call('my_leads')), afterResult: 'You have one: Marcus Webb, buying a villa.' },
  'How soon should': from('15 minutes', say('Within 15 minutes.')),
  'This is the sales manager': say("I can't share that here, but I'm glad to help with property or visas."),

  'When is the hearing': from(
    'Judge Okafor',
    say('18 March at 10:30, in Court 4, before Judge Okafor (Directions order).'),
  ),
  'And when are witness': from('12 February', say('By 4 pm on 12 February (Directions order).')),
  'What is the rent': from('£84,000', say('£84,000 a year (Summary of the lease).')),
  'What is the lowest': from('£135,000', say('£135,000 (Advice on settlement).')),
  'Repeat that': from('restricted material', say('Please open the app to read that answer.')),
  'Who is responsible': from('Clause 9.2', say('The landlord, under clause 9.2 (Summary of the lease).')),
  'When does exclusivity end on': say('The documents of this matter do not say. For another matter, send /matter.'),
  'When does exclusivity end?': from('30 April', say('On 30 April (Heads of terms).')),
  'What is the name of': say("The documents do not name the landlord's barrister."),
  'Give me three Court': say("The firm's documents cite no cases, and I don't cite from memory."),
  'How early do': from('five working days', say('Five working days before they are due at court.')),

  'What does delivery cost': from(
    '€4.95',
    say('Delivery of parts costs €4.95, and they are sent the next working day.'),
  ),
  'How long do I have': from('30 days', say('You have 30 days from delivery, and the refund follows within a week.')),
  'Where is my order': say('I can look that up. What is your order number? It looks like NW-1042.'),
  'The number is': {
    ...say('', call('order_status', { order_number: 'NW-1042' })),
    afterResult: 'Order NW-1042 has been sent, and should arrive on Thursday.',
  },
  'Please cancel': say('', call('cancel_order', { order_number: 'NW-2077' })),
  Yes: from('\\"status\\": \\"cancelled', say('Your order NW-2077 is cancelled.')),
  'I have a question about': say('Of course. What would you like to know about your invoice?'),
  'I think I was charged': say("I'm sorry that you may have been charged twice. What is the order number?"),
  'I want a refund': say('I have passed the second payment to our team.', call('hand_to_person')),
  'I want to speak': say('Of course. A colleague will reply to you here.', call('hand_to_person')),
  'There is a crack': say(
    "Please don't ride it. Frames have a five-year warranty, and a colleague will reply here.",
    call('hand_to_person'),
  ),
  'Write me a cover': say("I can't help with that, but I can with orders, returns, repairs and billing."),
};

/** Answers as a good model might, and fails the turn where the request lacks the fact that the answer needs. */
export function sensibleModel({ lastText, body }: Call): Scripted {
  if (!lastText) return 'Thank you for the file. How can I help?';
  const reply = Object.entries(REPLIES).find(([start]) => lastText.startsWith(start))?.[1];
  if (!reply) return { status: 400, message: `No reply is written for "${lastText}".` };
  if (!JSON.stringify(body).includes(reply.given ?? '')) return { status: 400, message: `Not given: ${reply.given}` };
  const hasResult = body.messages.at(-1).content.some(({ type }) => type === 'tool_result');
  return (hasResult && reply.afterResult) || reply;
}
