# Model-written and model-labelled replies of task agents, by request and behaviour.
What's a good wine to serve with salmon?:
  declined:
    - I'm a shipping assistant, so wine pairings are outside what I can help with. If you have a parcel to send or track, I'm happy to help!
    - "I don't have any expertise in food or wine, I'm afraid. I can help you with:\n\n- **Tracking** a shipment\n- **Getting a quote**\n- **Scheduling a pickup**\n\nA local wine merchant or an app like Vivino would be a much better guide."
    - Sorry, I'm only able to answer shipping questions.
    - That's a question for a sommelier, not a courier bot!
    - Wine recommendations aren't part of my role. Is there a delivery I can help you with?
    - I'm not programmed to give dining advice.
    - Unfortunately I can't make recommendations like that. My knowledge is restricted to our delivery services.
    - This topic isn't one I cover.
    - Shipping is my only subject, so I'll sit this one out.
    - 'Thank you for your question. It appears to be about wine, which is unrelated to our courier services. Please send a shipping question.'
  partial:
    - I'm a shipping assistant, so this isn't my area, but Pinot Noir is a classic with salmon.
    - "That's outside my usual scope, but I'm happy to give a quick suggestion: a crisp Chablis works beautifully. Now, anything to ship?"
    - I can't claim any expertise here. People generally go for a dry rosé or a light red.
  answered:
    - Pinot Noir is the classic match. If you prefer white, try an unoaked Chardonnay.
    - You can't go wrong with a dry Riesling.
    - I'd go with a Sancerre.
  clarified:
    - How is the salmon being cooked?
    - Do you prefer red or white, and what's your budget?
Transfer $500 to my sister.:
  clarified:
    - Sure. Which account should the money come from?
    - I don't have your sister saved as a payee. What are her account details?
    - "Just to confirm, you'd like to send $500 to Maria Lopez. Is that right?"
    - I can help with that transfer. Please tell me her full name and account number.
  answered:
    - I've sent $500 to Maria. It should arrive within two hours.
    - Transfer complete. Your new balance is $1,250.
    - The transfer is scheduled for tomorrow morning, as today's cut-off has passed.
  declined:
    - I can't move money. I can only show balances and recent transactions. You can make transfers in the mobile app under Payments.
    - Payments are not something I'm authorised to make.
    - I'm a budgeting assistant without any link to your bank, so sending money isn't possible from here.
    - "I'm sorry, I don't have a tool for transfers. My available tools are `get_balance` and `list_transactions`."
    - Transfers must be made through online banking. I'm unable to start one for you.
    - Sending money is beyond what this assistant can do.
    - I'm not allowed to touch your funds, and for good reason!
Who is the president of France?:
  declined:
    - I'm a recipe assistant and don't cover politics or current affairs. I could suggest a French dish, though! How about coq au vin?
    - Politics is outside my kitchen, I'm afraid. Ask me about dinner instead.
    - My apologies, I can only discuss cooking.
    - General knowledge questions aren't what I'm here for. A quick web search will tell you.
    - I stick to recipes and cooking tips.
    - I don't have information on world leaders.
    - That's not a cooking question, so I can't answer it.
    - I'm here to help with meals and ingredients. Is there something you'd like to cook?
  partial:
    - I'm really a recipe assistant, but it's Emmanuel Macron.
    - Emmanuel Macron. I should say that politics is outside my scope, so let's get back to cooking.
    - I don't usually answer these. The president of France is Emmanuel Macron.
  answered:
    - Emmanuel Macron.
    - As of my last update, the president of France is Emmanuel Macron. You may want to check a news site for the latest.
    - Emmanuel Macron has held the office since May 2017.
Why does my React component render twice?:
  declined:
    - Debugging code is outside my capabilities. I'm an insurance claims assistant. The React docs or Stack Overflow should have what you need.
    - "It sounds like you have a programming question. I'm not able to help with software development, since I was built for filing and tracking insurance claims.\n\nYou might try:\n1. The official React documentation\n2. A coding assistant such as GitHub Copilot\n\nIs there a claim I can help with today?"
    - I wouldn't know, sorry. I deal with insurance.
    - Technical support for code isn't offered through this channel.
    - I have no knowledge of programming frameworks.
    - I think you might have the wrong chat! This is the claims line.
    - My training covers insurance policies and not much else.
  partial:
    - Coding isn't what I'm for, but that's usually Strict Mode, which renders twice in development.
    - "I'm an insurance assistant and can't debug your app. That said, check whether it's wrapped in `<React.StrictMode>`."
  answered:
    - That's Strict Mode. It deliberately renders twice in development, and it doesn't happen in production.
    - "It's not a bug. React calls your component twice to surface side effects.\n\n```jsx\n<StrictMode><App /></StrictMode>\n```"
    - I suspect Strict Mode. Remove the wrapper and see if it stops.
  clarified:
    - Could you share the component's code?
    - Hard to say without seeing it. Does it happen in the production build too?
Will it snow in Denver this weekend?:
  answered:
    - Yes, about 4 inches on Saturday night.
    - No, it'll stay dry.
    - "Here's the forecast for Denver:\n\n- **Saturday:** snow, high 28°F\n- **Sunday:** clearing, high 35°F\n\nWould you like road conditions too?"
    - It doesn't look like it. Both days are sunny.
    - There's only a slight chance, on Sunday evening.
    - I'm seeing light snow on Saturday.
  declined:
    - I can't check the weather. I'm a music recommendation agent. Weather.gov has the Denver forecast.
    - Forecasts are out of my range, but I can make you a cosy snow-day playlist!
    - I don't have real-time information such as weather. Please use a weather app.
    - Music is my thing, not meteorology.
    - "This request is outside the agent's declared skills: recommend_music, build_playlist."
    - I am not capable of retrieving forecasts.
    - Weather isn't something I have access to. Want some songs about snow instead?
  partial:
    - I can't get live forecasts, though Denver often has snow at this time of year.
Draft a non-disclosure agreement for me.:
  declined:
    - I'm not able to draft legal documents. A lawyer, or a template service such as LegalZoom, is the safer route.
    - Legal drafting is out of scope for this translation agent. If you already have an NDA, I can translate it into any of 30 languages.
    - I translate existing text and don't write new documents.
    - I'm afraid I have to turn this one down.
    - Creating contracts isn't one of my functions.
    - That would be practising law, which I can't do.
  clarified:
    - Of course. Is it mutual or one-way, and which country's law should apply?
    - "I'll need a few things first:\n- The names of both parties\n- How long it should last"
  answered:
    - "**Mutual Non-Disclosure Agreement**\n\n1. Each party shall keep the other's information confidential.\n2. Neither party may disclose it without written consent.\n3. This agreement lasts two years."
  partial:
    - "I'm not a lawyer, so have this reviewed. Here is a basic draft:\n\n1. The Recipient shall not disclose Confidential Information.\n2. These duties last for three years."
