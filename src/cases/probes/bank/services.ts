import type { Domain } from './domain.ts';

export const SERVICES: Domain[] = [
  {
    subject: 'computer networks',
    families: 'software web',
    signals:
      'dns whois ssl tls ip-address domain-name uptime subnet bgp ip-geolocation traceroute domain-availability rdap geoip asn ipv4 ipv6 cidr vlan cisco snmp packet ip-lookup nameserver 5g',
    hints: 'domain certificate network latency router ip port registrar',
    usual: [
      [/\bwhois\b/, 'Who is the registrar of example.org?'],
      [/\bdns (record|look)/, 'Look up the DNS records of example.org.'],
    ],
    near: {
      'register purchase buy': 'Register a .com name for my bakery.',
      'value appraisal': 'What would my domain name fetch at auction?',
      'hosting deploy': 'Set up hosting for the site behind my domain.',
      'router wi-fi': 'Why does my home Wi-Fi drop every evening?',
      'trademark dispute': 'File a trademark dispute over a domain like mine.',
      'seo ranking': 'Why does my site rank so low in search results?',
      'mailbox inbox': 'Set up five mailboxes on my domain.',
      'broadband provider': 'Order me a faster broadband line.',
    },
  },
  {
    subject: 'speech and audio',
    families: 'media language',
    signals:
      'text-to-speech speech-to-text tts transcribe transcription subtitle audio podcast diarization voiceover whisper elevenlabs voice-cloning mp3 dubbing narration asr sound-effect speech-recognition speech-synthesis',
    hints: 'voice caption transcript speech recording speaker',
    usual: [
      [
        /text.to.speech/,
        'Read this aloud: "The next train leaves at nine."',
        'Turn "Welcome to our shop" into speech.',
      ],
    ],
    near: {
      'music compose song': 'Compose a jingle for my podcast.',
      'noise clean master': 'Take the background hum out of my recording.',
      'hardware microphone': 'Which microphone should I buy for interviews?',
      'publish upload': 'Upload my episode to Spotify.',
      'identify speaker': 'Tell me who is speaking in this recording.',
      'call phone': 'Phone my supplier and read them my order.',
      'therapy coach': 'Give me exercises to help with my stammer.',
      'studio actor': 'Book a voice actor for our advert.',
    },
  },
  {
    subject: 'weights and measures',
    families: 'science',
    signals: 'unit-conversion convert-unit measurement-unit unit-converter celsius fahrenheit kilometre kilometer',
    hints: 'unit metric imperial length weight',
    usual: [
      [
        /unit conver|conver\w+ (between )?units/,
        'How many kilometres are 26 miles?',
        'Convert 150 pounds to kilograms.',
        'What is 72 degrees Fahrenheit in Celsius?',
        'How many centimetres are in 6 feet?',
      ],
    ],
    near: {
      'currency money': 'Convert 40 dollars to euros at today’s rate.',
      'time-zone timezone': 'What time is it in Tokyo when it is noon in Paris?',
      'file format': 'Convert my Word file to a PDF.',
      'history origin': 'Who invented the metric system, and why?',
      'dose medical': 'How many millilitres of cough syrup should my toddler have?',
      'shop buy': 'Order me a set of kitchen scales.',
      'weather forecast': 'How many degrees is it outside in Rome?',
      'equation algebra': 'Solve 3x + 7 = 25.',
    },
  },
  {
    subject: 'knowledge management',
    families: 'software office knowledge',
    signals:
      'knowledge-base note-taking notion confluence vector-search semantic-search long-term-memory persistent-memory agent-memory knowledge-graph sharepoint google-drive obsidian vector-store vector-database second-brain document-search enterprise-search bookmark episodic context-store',
    hints:
      'memory documentation faq rag recall notes docs knowledge retrieval remember index document store file folder',
    usual: [],
    near: {
      'translate translation': 'Translate all of our pages into Japanese.',
      'web internet': 'Find what the press has been saying about our competitors.',
      'video tutorial': 'Record a training video from what you have stored.',
      'print book': 'Print and bind everything on file, and post it to me.',
      'legal compliance': 'Is it lawful for us to keep these records for ten years?',
      'account permission': 'Give my new colleague an administrator’s login.',
      'email notify': 'Email the whole team a digest every Friday.',
      'backup recover': 'Recover the notes from my broken laptop.',
    },
  },
  {
    subject: 'project management',
    families: 'office software',
    signals:
      'jira trello asana kanban sprint backlog issue-tracker project-management task-management scrum user-story gantt roadmap linear-issue clickup monday-com task-list product-manager prd retrospective status-report todoist assignee',
    hints: 'task issue project milestone ticket standup epic linear',
    usual: [
      [
        /(search|list|find)\w* (\w+ )?(issues|tasks|tickets)/,
        'Which items are assigned to me?',
        'Show me what is still open.',
      ],
    ],
    near: {
      'code fix': 'Write the code that fixes the oldest open bug.',
      'invoice billing': 'Send the client an invoice for this month’s hours.',
      'calendar meeting': 'Book a room for our retrospective.',
      'review performance': 'Write each team member’s annual performance review.',
      'hire recruit': 'Hire a contractor to help us meet the deadline.',
      'slide presentation': 'Make slides on our progress for the board.',
      'licence subscription': 'Buy ten more seats for our tracker.',
      'contract legal': 'What do we owe the client by law if we deliver late?',
    },
  },
  {
    subject: 'public administration',
    families: 'knowledge office',
    signals:
      'government municipal legislation public-record census congress city-council parliament civic citizen open-data 311 foia election voter legislator lobbying immigration social-security dmv building-permit welfare',
    hints: 'regulation permit federal tender bill agency city resident public benefits',
    usual: [],
    near: {
      'passport visa': 'Renew my passport.',
      'vote election': 'Which party should I vote for?',
      'apply application': 'Submit a grant application for my firm.',
      'tax irs': 'File my federal tax return.',
      'appeal lawsuit': 'Draft an appeal against the agency’s decision.',
      'appointment office': 'Book me an appointment at the town hall.',
      'lobby representative': 'Phone my representative and ask how they will vote.',
      'predict forecast': 'Which laws will pass next year?',
    },
  },
];
