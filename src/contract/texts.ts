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
  optedOut: {
    en: "Understood. We won't write to you unless you write first. Send START to undo this.",
    ar: 'حسنًا، لن نراسلك ما لم تراسلنا أولًا. أرسل START للتراجع.',
  },
  optedIn: { en: 'Thank you. We may write to you again.', ar: 'شكرًا لك. يمكننا مراسلتك من جديد.' },
  nudge: {
    en: 'Hello again! Is there anything else I can help you with on your enquiry?',
    ar: 'مرحبًا من جديد! هل يمكنني مساعدتك بشيء آخر بخصوص استفسارك؟',
  },
  consultantNamed: {
    en: "I've asked {name} to get in touch with you. Meanwhile I'm here for any questions.",
    ar: 'طلبت من {name} التواصل معك. وإلى ذلك الحين يسعدني الإجابة عن أسئلتك.',
  },
  consultantComing: {
    en: "I've asked one of our consultants to get in touch with you. Meanwhile I'm here for any questions.",
    ar: 'طلبت من أحد مستشارينا التواصل معك. وإلى ذلك الحين يسعدني الإجابة عن أسئلتك.',
  },
  refused: {
    en: 'This assistant is not available to you here. If it should be, link this account from the app.',
    ar: 'هذا المساعد غير متاح لك هنا. إن كان يجب أن يكون متاحًا، فاربط هذا الحساب من التطبيق.',
  },
  capped: {
    en: "You have reached today's limit of messages on this channel. Please ask again tomorrow.",
    ar: 'بلغت الحد اليومي للرسائل على هذه القناة. يُرجى السؤال غدًا.',
  },
  linked: { en: 'This account is now linked. Ask away.', ar: 'تم ربط هذا الحساب. تفضّل بسؤالك.' },
  linkFailed: {
    en: "That code didn't work. Get a new one in the app, and send it in a direct message.",
    ar: 'لم ينجح هذا الرمز. احصل على رمز جديد من التطبيق وأرسله في رسالة خاصة.',
  },
  nowCustomer: {
    en: 'You are now treated as a customer, in a separate conversation. Send /staff to switch back.',
    ar: 'تُعامل الآن كعميل في محادثة منفصلة. أرسل /staff للعودة.',
  },
  nowStaff: { en: 'You are in staff mode again.', ar: 'عدت إلى وضع الموظفين.' },
  teaser: {
    en: 'The answer draws on restricted material, so it is shown only in the app:',
    ar: 'تستند الإجابة إلى مواد مقيّدة، لذا تُعرض في التطبيق فقط:',
  },
  whichMatter: { en: 'Which matter is this about?', ar: 'بخصوص أي قضية؟' },
  searchMatter: {
    en: 'Which matter is this about? If it is not listed, type part of its name.',
    ar: 'بخصوص أي قضية؟ إن لم تكن في القائمة فاكتب جزءًا من اسمها.',
  },
  matterChosen: {
    en: 'Now on {matter}. Send /matter to switch.',
    ar: 'القضية الحالية: {matter}. أرسل /matter للتبديل.',
  },
  noMatter: { en: 'You are not on any matter.', ar: 'لست عضوًا في أي قضية.' },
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

/** The languages that there are fixed texts in. */
export function languagesOf(rewrites: Texts[]): string[] {
  const written = rewrites.flatMap((texts) => Object.values(texts).flatMap((versions) => Object.keys(versions)));
  return [...new Set(['en', 'ar', ...written])];
}
