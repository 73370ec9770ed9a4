import type { Domain } from './domain.ts';

export const TALK: Domain[] = [
  {
    subject: 'the art of conversation',
    families: 'language',
    signals: 'hello greet greeting greeter echo small-talk ping',
    usual: [
      [/\bhello\b|\bgreet/, 'Hello!', 'Good morning!', 'Please say hello.', 'Hi, I am new here.', 'Greet me, please.'],
      [
        /\becho|repeats? (back|the (user|message|input))/,
        'Echo this: the kettle has boiled.',
        'Repeat after me: one, two, three.',
        'Say "good evening" back to me.',
        'Echo the words "blue bicycle".',
        'Send this back as it is: testing, testing.',
      ],
    ],
    near: {
      'translate language multilingual': 'Teach me how people greet each other in Korea, and when to bow.',
      'card letter': 'Post a greetings card to my aunt for her birthday.',
      'sms email send': 'Send a good-morning text message to my brother.',
      'voice audio speech': 'Record a spoken greeting for my voicemail.',
      'history origin': 'Where does the word "hello" come from?',
      'code program': 'Write a "Hello, world" program in Rust.',
      'toast write': 'Write a two-minute welcome speech for our new colleagues.',
      'memory remember': 'What did I say to you last Tuesday?',
      'remind schedule': 'Schedule a message that greets me every day at seven.',
      'grammar correct rewrite': 'Correct the grammar of this and explain why: "Me and him goes home."',
    },
  },
  {
    subject: 'text analysis',
    families: 'language software media',
    signals: 'sentiment nlp text-analysis text-classification named-entity keyword-extraction moderation toxicity',
    usual: [
      [
        /sentiment (analy|classif|detect)(?!.*(token|market|stock|crypto))|(analy[sz]|classif|detect)\w* (the )?sentiment (of|in) (a |the )?(text|review|message)/,
        'What is the sentiment of this? "The room was spotless and the staff were lovely."',
        'Is this review positive or negative? "It broke on the second day."',
        'Rate the sentiment of "Delivery was slow, but the shoes fit well."',
        'Analyse the sentiment here: "I have waited three weeks for an answer."',
        'Give me the sentiment of "Best purchase that I have made all year."',
      ],
      [
        /named.entit|entity (extraction|recognition)|extracts? entities/,
        'Extract the entities from "Marie Curie left Warsaw for Paris in 1891."',
        'Which entities are named in "Toyota opened a plant in Kentucky"?',
      ],
      [
        /language detection|detects? (the )?language/,
        'Which language is "Dank je wel voor het wachten"?',
        'Detect the language of "Obrigado pela ajuda".',
      ],
    ],
    near: {
      'translate translation': 'Translate this review into Polish: "The soup was cold."',
      'reply respond generate': 'Write a reply to a customer who says that the soup was cold.',
      'scrape collect crawl': 'Collect every review of my cafe from the web.',
      'audio speech transcribe': 'Transcribe the recording of my last customer call.',
      'image face photo': 'Tell from their photograph how my customers feel.',
      'survey poll': 'Send a satisfaction survey to everyone who bought last month.',
      'train fine-tune': 'Train a classifier on our own support messages and host it.',
      'legal defamation': 'Can I sue the author of a bad review?',
      'forecast predict': 'Predict next quarter’s sales from this month’s reviews.',
      'plagiarism authorship': 'Check whether my student copied this essay from the web.',
    },
  },
  {
    subject: 'astrology',
    families: 'leisure',
    signals: 'astrology horoscope zodiac tarot birth-chart fortune-telling numerology',
    usual: [
      [
        /horoscope/,
        'What is today’s horoscope for Leo?',
        'I am a Capricorn. What does my day hold?',
        'Read me the horoscope for Pisces.',
        'Give me the Gemini horoscope, please.',
        'My sign is Virgo. How does today look?',
      ],
    ],
    near: {
      'astronomy telescope': 'Which telescope should I buy to see the rings of Saturn?',
      'stock invest': 'Which shares should a Taurus buy this week?',
      'medical health': 'Should I put off my operation until Mercury has moved on?',
      'appointment consult': 'Book me a reading with a palmist in my town.',
      'shop jewellery': 'Order a necklace with my birthstone.',
      'dream interpret': 'I dreamt that my teeth fell out. What does it mean?',
      'dating match': 'Set up a dating profile for me, open only to Libras.',
      'eclipse ephemeris': 'When is the next solar eclipse over Spain?',
    },
  },
];
