import type { Domain } from './domain.ts';

export const SOFTWARE: Domain[] = [
  {
    subject: 'software development',
    families: 'software',
    signals:
      'codebase source-code programming refactor github pull-request code-review code-generation compiler stackoverflow gitlab git python javascript typescript golang java unit-test lint npm pypi openapi stack-trace test-case code-analysis code-execution sandbox ide react frontend backend graphql api-design static-analysis semver release-notes software-engineer test-automation bash docstring monorepo sentry bug-report coding-agent coding-assistant write-code source-file codegen mcp-server cobol pytest jest flaky ci test-suite test-coverage breaking-change',
    hints:
      'repository developer debug code commit bug function library dependency package sdk diff rust branch test api-docs changelog coding framework upgrade version',
    usual: [
      [
        /review\w* (\w+ )?code|code review/,
        'Review this code: def mean(xs): return sum(xs) / len(xs)',
        'Is anything wrong with this loop? for (let i = 0; i <= a.length; i++) total += a[i];',
        'Please review this function: function isEven(n) { return n % 2 == 1; }',
      ],
      [
        /(quer|search|list)\w* (\w+ )?github repos/,
        'Find popular GitHub repositories about static site generators.',
        'Show the latest commits of the nodejs/node repository.',
      ],
      [
        /explains? (\w+ )?code|code explanation/,
        'Explain this code: print([x * x for x in range(5) if x % 2])',
        'What does const { a, ...rest } = obj do?',
      ],
      [
        /(writ|generat)\w* (\w+ )?code|code generation/,
        'Write a function that reverses a string.',
        'Write code that counts the words in a text file.',
        'Write a function that checks whether a year is a leap year.',
        'Generate code that removes duplicates from a list.',
        'Write a function that merges two sorted lists.',
      ],
    ],
    near: {
      'deploy hosting': 'Set up hosting for my web app and put it online.',
      'domain dns': 'Register a domain name for my side project.',
      'license legal': 'Can my company be sued for using GPL code in our product?',
      'hire recruit': 'Find me a freelance Rust developer for next month.',
      'laptop hardware': 'Order me a laptop that is good for programming.',
      'logo icon': 'Draw a logo for my open-source library.',
      'app-store publish': 'Submit my app to the App Store.',
      'jira sprint': 'Schedule our next sprint and assign the tickets.',
      'salary career': 'What salary should I ask for as a senior engineer in Berlin?',
      'billing subscription': 'Cancel my JetBrains subscription.',
      'on-call incident': 'Phone whoever is on call and tell them that the site is slow.',
      'video screencast': 'Record a screencast that shows how to use my library.',
    },
  },
  {
    subject: 'cloud infrastructure',
    families: 'software',
    signals:
      'kubernetes k8s containerized devops aws azure terraform helm docker prometheus observability istio sre ci-cd gcp grafana pagerduty datadog serverless incident-response finops argocd linux google-cloud cloud-migration cloud-cost multi-cloud cloud-infrastructure cloud-architecture vercel cloudflare ansible jenkins gitops nginx load-balancer virtual-machine opentelemetry log-analysis postmortem ec2 openshift splunk cilium provisioning',
    hints:
      'cloud deployment namespace cluster infrastructure pod log alert incident server metrics monitoring container deploy outage on-call runbook rollback pipeline',
    usual: [
      [
        /kubernetes|k8s/,
        'List the pods in the default namespace.',
        'Why might a pod be stuck in CrashLoopBackOff?',
        'How do I read the logs of a container that keeps restarting in Kubernetes?',
        'Which deployments are running in my cluster?',
        'My Kubernetes service has no endpoints. What should I check?',
      ],
      [/\bhelm\b/, 'List the Helm releases in my cluster.', 'How do I see the values of an installed Helm chart?'],
      [
        /promql|prometheus quer/,
        'Write a PromQL query for the error rate over five minutes.',
        'Which PromQL gives the 95th percentile of request latency?',
      ],
    ],
    near: {
      'frontend react': 'Write the React front end for the service that I am hosting.',
      'hardware rack': 'Order two rack servers for our office.',
      'contract negotiate': 'Negotiate a discount with our cloud provider.',
      'certification exam': 'Register me for the AWS architect exam.',
      'domain dns': 'Renew our company’s domain name.',
      'hire recruit': 'Find me a site reliability engineer to hire.',
      'gdpr legal': 'Draft a data processing agreement for our hosting customers.',
      'printer laptop': 'The office printer will not join the Wi-Fi. Fix it.',
      'invoice billing': 'Pay last month’s hosting invoice.',
      'penetration pentest': 'Book a penetration test of our own data centre.',
      'sql database': 'Design a database schema for our orders service.',
    },
  },
  {
    subject: 'computer security',
    families: 'software',
    signals:
      'cybersecurity vulnerability malware phishing cve security-scan firewall siem pentest penetration-testing osint owasp sbom threat-intelligence ioc breach soc-analyst virustotal mitre ransomware exploit infosec security-audit security-header edr shodan sast secret-scanning zero-trust encryption dark-web url-safety',
    hints: 'threat security attack scan malicious secret indicator',
    usual: [
      [
        /(look\w* ?up|search\w*|details? (of|on|for)).{0,25}cves?\b|cve (look|search)/,
        'What is CVE-2021-44228?',
        'How severe is CVE-2014-0160?',
      ],
    ],
    near: {
      'password reset': 'Reset the password of my email account.',
      insurance: 'Buy cyber insurance for my company.',
      'camera cctv physical': 'Order security cameras for our warehouse.',
      'legal lawsuit': 'Can our customers sue us over a data breach?',
      'backup recover': 'Recover the photos from my broken hard drive.',
      'police law-enforcement': 'File a police report about my stolen laptop.',
      'certification exam': 'Register me for the CISSP exam.',
      'vpn subscription': 'Renew my VPN subscription.',
      'press communication': 'Write the press release about our outage.',
      'hire recruit': 'Find me a security analyst to hire.',
    },
  },
  {
    subject: 'data analysis',
    families: 'software science',
    signals:
      'sql spreadsheet csv data-analysis etl bigquery visualization data-processing snowflake excel business-intelligence pandas data-warehouse data-quality tableau data-science data-cleaning time-series databricks dbt power-bi looker regression a-b-test data-analyst data-catalog data-pipeline anomaly-detection google-analytics',
    hints:
      'chart dashboard database dataset analytics data query table schema kpi statistics plot trend anomaly column',
    usual: [
      [
        /(to|into|generat\w+|writ\w+) sql|text2sql|sql (generation|quer)/,
        'Which tables can I query?',
        'Write the SQL to count the rows in each table.',
        'Show me five rows from any one table, with the SQL.',
        'Write a SQL query that finds duplicate rows.',
      ],
      [
        /(generat|creat)\w* .{0,20}charts?|chart generat/,
        'Make a bar chart of sales: January 120, February 95, March 140.',
        'Chart these votes: tea 14, coffee 22, water 9.',
      ],
    ],
    near: {
      'survey collect': 'Send a survey to 500 customers and collect their answers.',
      'backup recover': 'Recover the spreadsheet that I deleted from my laptop.',
      'license subscription': 'Buy ten Tableau licences for my team.',
      'gdpr legal privacy': 'Is it lawful for us to keep customer records for ten years?',
      'hire recruit': 'Find me a data engineer to hire.',
      'slide presentation': 'Record a narrated presentation of my results for the board.',
      'ocr scan': 'Type up this box of handwritten paper forms.',
      'server provision hosting': 'Order a bigger server for our warehouse of data.',
      'broker purchase': 'Buy a list of every dentist in Ohio from a data broker.',
      'mobile app': 'Build a phone app for entering these figures.',
    },
  },
  {
    subject: 'machine learning',
    families: 'software science',
    signals:
      'mlops model-training train-model fine-tuning automl hugging-face hyperparameter pytorch llm-inference model-evaluation llm-gateway prompt-engineering lora tensorflow gpu-compute model-routing openrouter token-count model-serving synthetic-data prompt-optimization vector-embedding text-embedding h100 gpu-rental',
    hints:
      'ml classifier embedding neural machine-learning model inference training llm gpu prompt dataset eval completion compute',
    usual: [],
    near: {
      'gpu hardware': 'Order four GPUs for our training server.',
      'label annotate': 'Hire people to label 10,000 photographs for me.',
      'legal regulation': 'Does our model count as high-risk under the EU AI Act?',
      patent: 'File a patent for my new model architecture.',
      'paper publish': 'Submit my paper to NeurIPS.',
      'frontend app': 'Build a phone app around my model.',
      'billing credit': 'Buy more credits for my cloud notebook.',
      'pitch investor': 'Write an investor pitch for my AI start-up.',
      'kaggle competition': 'Register my team for a Kaggle competition.',
    },
  },
  {
    subject: 'web automation',
    families: 'software web',
    signals:
      'browser scrape scraping crawl playwright webpage web-page selenium scraper crawler puppeteer headless web-extraction url-to-markdown link-preview sitemap lighthouse page-speed captcha website-monitoring broken-link fetch-url readable-content',
    hints: 'screenshot url website html page extract fetch',
    usual: [
      [/scrap(e|ing)|extract.{0,30}pages?/, 'Extract the heading and the text of https://example.com.'],
      [/screenshot/, 'Take a screenshot of https://example.com.'],
    ],
    near: {
      'domain dns': 'Register a domain name for my new website.',
      'hosting deploy': 'Set up hosting for my site and put it online.',
      'design logo': 'Design a new logo and colour scheme for my site.',
      'legal copyright': 'File a copyright complaint against a site that copied mine.',
      'advertising ads': 'Buy search adverts to bring visitors to my page.',
      'extension install': 'Add an ad blocker to the browser on my phone.',
      'proxy vpn': 'Order me a year of VPN service.',
      'print printer': 'Print this web page and post it to my grandfather.',
      'desktop native': 'Open Excel on my own computer and tidy my spreadsheet.',
      'phone call': 'Phone the owner of this website and ask about their prices.',
    },
  },
  {
    subject: 'multi-agent systems',
    families: 'software',
    signals:
      'orchestrator agent-discovery agent-registry agent-workflow agent-identity task-delegation task-planner task-planning agent-directory agent-card agent-marketplace trust-score agent-network agent-reputation erc-8004 find-agent discover-agent agent-to-agent-messaging agent-search agent-onboarding agent-passport agent-trust agent-catalog agent-inbox agent-card-validation a2a-compliance agent-coordination agent-system',
    hints:
      'reputation multi-agent orchestrate registry delegate discovery trust identity directory handoff routing did swarm',
    usual: [
      [
        /(break|decompos)\w*.{0,30}\b(tasks|steps|subtasks)|task plann/,
        'Break down moving house into a list of tasks.',
        'Plan the steps for a two-day business trip to Berlin.',
        'Which tasks does it take to organise a team lunch?',
        'Split the launch of a newsletter into tasks.',
      ],
    ],
    near: {
      'fine-tune training': 'Fine-tune a language model for my agent on our support logs.',
      'gpu hardware hosting': 'Order a GPU server to run my agents on.',
      'legal liability': 'Who is liable in court if my agent signs a bad contract?',
      'avatar logo image': 'Draw an avatar for my agent.',
      'billing subscription': 'Cancel my subscription with my model provider.',
      insurance: 'Buy insurance against the mistakes that my agents make.',
      'voice speech': 'Record a synthetic voice for my agent.',
      'patent trademark': 'Register a trademark for my agent’s name.',
      'investor funding': 'Find investors for my agent start-up.',
      'mobile app-store': 'Submit my agent to the App Store as a phone app.',
    },
  },
  {
    subject: 'quality assurance',
    families: 'software office',
    signals:
      'auditor provenance notarize audit-trail soc-2 iso-27001 timestamping proof-of-existence tamper-evident verifiable-credential policy-enforcement grc hipaa ai-act arbitration ai-governance compliance-check task-audit referee notary',
    hints:
      'audit verification settlement compliance attestation governance verify evidence tamper signed proof control policy timestamp certificate',
    usual: [],
    near: {
      'tax accounting': 'File my company’s audited accounts with the tax office.',
      'court lawsuit': 'Represent me in court over work that was never delivered.',
      'on-site inspection': 'Send an inspector to look over our factory.',
      'iso certification': 'Book our ISO 9001 certification visit.',
      'hire freelancer': 'Find me a contractor to redo the work that failed its check.',
      insurance: 'Buy professional indemnity insurance for my auditors.',
      'passport background-check': 'Order a criminal record check on a new employee.',
      'negotiate contract': 'Negotiate a lower price with the supplier that we checked.',
      'notary apostille': 'Book a notary to witness my signature.',
    },
  },
  {
    subject: 'IT support',
    families: 'software office',
    signals:
      'helpdesk help-desk it-support service-desk support-ticket servicenow zendesk password-reset active-directory okta itsm it-helpdesk printer sysadmin intune access-request jamf',
    hints: 'troubleshooting ticket support vpn laptop password escalate incident complaint faq',
    usual: [[/password reset|resets? (\w+ )?passwords?/, 'I forgot my password. How do I reset it?']],
    near: {
      'purchase procurement': 'Order me a new laptop and two monitors.',
      'code develop': 'Write a custom plug-in for our ticketing system.',
      'legal lawsuit': 'Can I sue over last week’s outage?',
      'payroll salary': 'Why was my pay short this month?',
      'competitor compare': 'Which of your competitors has the best support?',
      'on-site technician': 'Send a technician to my home to set up my television.',
      'hire recruit': 'Submit my application for a job on your support team.',
      'recover forensic': 'Recover the files from a hard drive that I dropped in water.',
      'shift roster': 'Schedule next month’s shifts for our call centre.',
    },
  },
  {
    subject: 'smart homes',
    families: 'home',
    signals:
      'smart-home thermostat iot home-automation home-assistant smart-light homekit zigbee alexa philips-hue smart-plug smart-lock mqtt doorbell robot-vacuum setpoint occupancy building-automation',
    hints: 'lighting appliance lights device sensor lock room temperature hvac zone',
    usual: [],
    near: {
      'electrician wiring': 'Book an electrician to rewire my kitchen.',
      'tariff bill': 'Transfer me to a cheaper electricity tariff.',
      'buy shop': 'Order two more smart bulbs.',
      'repair warranty': 'My washing machine is leaking. How do I repair it?',
      insurance: 'File a home insurance claim for a burst pipe.',
      'solar panel': 'How many solar panels would my roof need?',
      'router wifi': 'Set up a guest network on my router.',
      'grocery food': 'Order milk, as the fridge is empty.',
      'car vehicle': 'Turn on the heating in my car.',
    },
  },
];
