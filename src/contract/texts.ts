import { z } from 'zod';
import { LanguageCode } from './basics.ts';

/** Everything Foyer says to a person that no model wrote. */
export const DEFAULT_TEXTS = {
  apology: {
    en: "Sorry, I can't answer that right now. I've passed your message to our team, who will get back to you.",
    ar: 'عذرًا، لا أستطيع الرد الآن. حوّلت رسالتك إلى فريقنا وسيتواصل معك.',
  },
  memberApology: {
    en: "Sorry, I couldn't answer that. Please ask again in a few minutes.",
    ar: 'عذرًا، تعذّر عليّ الرد. يُرجى إعادة السؤال بعد دقائق.',
  },
  offTopic: {
    en: "That isn't something I can help with here, but I'm glad to answer questions about our services.",
    ar: 'لا أستطيع المساعدة في هذا الموضوع هنا، لكن يسعدني الإجابة عن أسئلتك حول خدماتنا.',
  },
  unreadable: {
    en: "I can't open that kind of message. Could you type what you need?",
    ar: 'لا أستطيع فتح هذا النوع من الرسائل. هل يمكنك كتابة ما تحتاجه؟',
  },
  voiceUnheard: {
    en: "I can't listen to that voice note. Could you type what you need?",
    ar: 'لا أستطيع الاستماع إلى الرسالة الصوتية. هل يمكنك كتابة ما تحتاجه؟',
  },
  specialist: {
    en: "I'd rather not quote a figure that I can't confirm. Would you like one of our specialists to give you the exact numbers?",
    ar: 'أفضّل ألا أذكر رقمًا لا أستطيع تأكيده. هل تودّ أن يزوّدك أحد مختصينا بالأرقام الدقيقة؟',
  },
  handedOver: {
    en: "I've passed this to our team. A person will reply to you here.",
    ar: 'حوّلت طلبك إلى فريقنا، وسيردّ عليك أحد الزملاء هنا.',
  },
  holding: {
    en: 'Thank you. Our team has your message and will reply here.',
    ar: 'شكرًا لك. وصلت رسالتك إلى فريقنا وسيردّ عليك هنا.',
  },
  officeClosed: { en: 'We are closed now, and back on {when}.', ar: 'مكتبنا مغلق الآن، ونعود يوم {when}.' },
  confirm: { en: 'Shall I go ahead with this?', ar: 'هل أنفّذ ما يلي؟' },
  yes: { en: 'Yes', ar: 'نعم' },
  no: { en: 'No', ar: 'لا' },
  cancelled: { en: "All right, I haven't done it.", ar: 'حسنًا، لم أنفّذ ذلك.' },
  confirmationGone: {
    en: 'That request is no longer open, so this has changed nothing. Tell me if you still need it.',
    ar: 'لم يعد هذا الطلب قائمًا، ولم يتغيّر شيء الآن. أخبرني إن كنت ما زلت تحتاجه.',
  },
  working: { en: 'Working on it…', ar: 'لحظة من فضلك…' },
  talkToPerson: { en: 'Talk to a person', ar: 'التحدث مع موظف' },
  builtInGreeting: {
    en: "Hello, and welcome to {workspace}! I'm an automated assistant. What can we help you with?",
    ar: 'أهلًا بك في {workspace}! أنا مساعد آلي. بماذا يمكننا مساعدتك؟',
  },
  builtInTopic: {
    en: "You're asking about {topic}. I'm a simple automated assistant and have no details on that, but our team can read what you write here.",
    ar: 'سؤالك عن {topic}. أنا مساعد آلي بسيط وليست لديّ تفاصيل عن ذلك، لكن يمكن لفريقنا قراءة ما تكتبه هنا.',
  },
  builtInUnknown: {
    en: "I'm a simple automated assistant and have no answer to that, but our team can read what you write here.",
    ar: 'أنا مساعد آلي بسيط وليست لديّ إجابة عن ذلك، لكن يمكن لفريقنا قراءة ما تكتبه هنا.',
  },
  listButton: { en: 'See options', ar: 'عرض الخيارات' },
  choose: { en: 'Please choose:', ar: 'يُرجى الاختيار:' },
} satisfies Record<string, { en: string; ar: string }>;

export type TextName = keyof typeof DEFAULT_TEXTS;

/** Rewritten fixed texts, by name and then by language. */
export const Texts = z.partialRecord(
  z.enum(Object.keys(DEFAULT_TEXTS) as [TextName, ...TextName[]]),
  z.record(LanguageCode, z.string().trim().min(1).max(1000)),
);
export type Texts = z.infer<typeof Texts>;

/** The text in the person's language, or else in English. Earlier rewrites win. */
export function fixedText(name: TextName, language: string, ...rewrites: Texts[]): string {
  const versions: Record<string, string>[] = [...rewrites.map((texts) => texts[name] ?? {}), DEFAULT_TEXTS[name]];
  const written = (code: string) => versions.find((version) => version[code])?.[code];
  return written(language) ?? written('en') ?? DEFAULT_TEXTS[name].en;
}
