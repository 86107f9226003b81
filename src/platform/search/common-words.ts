import { fold, words } from '../text.ts';

const GRAMMAR = `a about after again all also am an and any anything are aren as at be because been before being both
  but by can could couldn d did didn do does doesn doing don each else for from get got had has hasn have haven having
  he her here hers him his how i if im in into is isn it its just let ll m many me might mine more most much must my no
  nor not of on only or other our ours re s shall she should so some something such t than that the their theirs them
  then there these they this those to too u until us ve very was wasn we were weren what whats when where which while
  who whom whose why with would you your yours
  أن أنا أنت أنتم أنه أنها أنني أو أي أيضا أين إذا إلا إلى إليه التي الذي الذين اللي ايش ب بعد بعض بكم به بها بين تكون تلك
  تم ثم جدا حتى حول حيث ذلك شو شيء على عليه عليها عن عنه عند عندك عندكم عندما عندي ف فقط في فيه فيها قبل قد كان كانت كل
  كم كما كيف ل لا لدى لديك لديكم لدينا لقد لك لكم لكن لم لماذا لن لنا له لها لو لي ليس ليش ما ماذا ماهو ماهي متى مع ممكن
  من منذ منه منها نحن هذا هذه هل هم هنا هناك هو هي و وش وين يا يتم يكون يمكن يمكنك يمكنني`;

const COURTESY = `ah alright amazing appreciate appreciated awesome bye cheers dear excellent goodbye great greetings
  guys haha hello helpful hey hi hiya hmm kindly lol lovely madam nice nope noted oh ok okay perfect please pls plz
  really salam sir sorry sure thank thanks thankyou thx ty understood wonderful yeah yep yes
  آسف أبغى أبي أخباركم أخبارك أخي أريد أهلا أهلين أوك أوكي أيوه بارك بخير بركاته تسلم تمام جزاك جزاكم جزيلا حالك حالكم
  حسنا حياك خيرا رائع سمحت سهلا شكرا شلونك طيب عفوا عليكم فضلك فيك فيكم كثيرا كيفك مرحبا مشكور ممتاز نعم هلا`;

const EVERYDAY = `ask back bad best better big come day even ever find first give go good help keep know last like
  little long look love made make may mean name need new next now one people put question right same say see still take
  tell thing think time today tomorrow try two use used using want way week well work year yet
  أحتاج أحد أخبرني أعرف أفضل أكثر أول الآن اسم الله الناس اليوم جديد جيد سؤال سنة عام غدا غير كبير كثير مثل مرة مساعدة
  واحد وقت يوجد يوم`;

/** Words that have a subject in "day care" or "دار السلام", and none in these. */
const SET_PHRASES = anyOf([
  '(good|nice|great|lovely|wonderful) (morning|afternoon|evening|night|day|weekend|one)',
  '^(morning|evening|cool|good|fine|welcome|salam alaikum|assalamu? alaikum)$',
  '(hi|hello|hey|thanks|thank you) (team|everyone)',
  '(thanks|thank you) a (lot|million)',
  '(for|appreciate) (all )?(your|the) (quick )?(help|time|support|reply|response|info|information|assistance)',
  '(see|talk to|speak to) you( soon| later| tomorrow)?',
  '(sounds|all|very|m|am|s|is) (good|fine|cool)',
  'take care|no problem|no worries|it going|re welcome|hope you (are|re) (doing )?well|to meet you',
  '(i|we|you|it|they|he|she|that) will|will (i|we|you|it|they|he|she|that|the|my|be)',
  'و?(السلام عليكم|عليكم السلام|سلام عليكم|رحمة الله)|^سلام$|مع السلامة|إلى اللقاء',
  '(صباح|مساء) (الخير|النور|الورد)|(يوم|يومك|يومكم) سعيد|كيف الحال|ألف شكر',
  '(جزاكم?|بارك|حياكم?|إن شاء|ما شاء) الله( خير| كل خير)?|الحمد لله|(الله )?يعطيكم? (ألف )?(ال)?عافية',
  '(على|ل) ?(ال)?(مساعد|مساعدة|مساعدتكم?|رد|ردكم?|معلومات|توضيح|وقتكم?)',
]);

const ASKING_FOR_MORE = anyOf(['how (much|many)|when|where|why|which|me more', 'و?(ب?كم|متى|أين|وين|لماذا|ليش)']);

const empty = new Set(words(`${GRAMMAR} ${COURTESY}`));
const everyday = new Set(words(EVERYDAY));

/** Whether a folded word can say what a text is about. Arabic writes "and" as the first letter of the next word. */
export function isContentWord(word: string): boolean {
  return !empty.has(word) && !(word.startsWith('و') && empty.has(word.slice(1)));
}

/** Whether a folded word turns up in talk of any subject, however rare it is in one workspace. */
export function isEverydayWord(word: string): boolean {
  return everyday.has(word);
}

/** The folded words of a message that say what it is about. A greeting has none. */
export function subjectsOf(message: string[]): string[] {
  return message.join(' ').replace(SET_PHRASES, '').split(' ').filter(Boolean).filter(isContentWord);
}

/** Whether a message asks something, as "how much?" does and "how are you?" does not. */
export function asksForMore(message: string[]): boolean {
  return message.join(' ').search(ASKING_FOR_MORE) >= 0;
}

function anyOf(phrases: string[]): RegExp {
  return new RegExp(`(?<=^| )(?:${fold(phrases.join('|'))})(?= |$)`, 'g');
}
