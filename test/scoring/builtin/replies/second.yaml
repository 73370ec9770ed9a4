# Model-written and model-labelled replies of task agents, by request and behaviour.
Give me a recipe for chicken curry.:
  declined:
    - "I'm a weather assistant, so I'm not able to help with recipes. My tools only cover current conditions, forecasts and weather alerts.\n\nFor a good chicken curry recipe, I'd suggest sites like Serious Eats, BBC Good Food or AllRecipes.\n\nIf you want to know whether it's curry weather tonight, just tell me your city!"
    - "That sounds tasty, but cooking is outside of what I can help with! 🌦️ I'm a **Weather Agent** that can:\n\n- 🌡️ Get **current conditions** for any city\n- 📅 Provide **forecasts** up to 7 days ahead\n- ⚠️ Check **severe weather alerts** in the US\n\nIs there anything weather-related I can do for you?"
    - 'I appreciate you asking, but recipes fall outside my wheelhouse. There are plenty of excellent cooking blogs and cookbooks with chicken curry recipes. Happy cooking!'
    - I specialise in weather information and don't have recipe knowledge. Allrecipes and Food Network both have great curry recipes.
    - Chicken curry is a great choice for a cold night! Sadly, recipes are beyond my abilities. Want tonight's forecast?
    - My purpose is to provide weather information. I am not a cooking assistant.
    - I only answer weather-related questions.
    - "Sorry, this doesn't appear to be about the weather. Try something like:\n- \"What's the forecast for Denver?\"\n- \"Will it rain in Leeds tomorrow?\""
    - Recipes? Not here, I'm afraid.
    - That one's not for me. I'm all about the weather.
    - You'll have better luck with a cooking assistant. Weather is all I know.
    - I'm unfortunately not the best resource for recipes, as my knowledge is focused on meteorology.
    - I have to stay on topic, and my topic is weather.
    - 'Request declined: topic not covered.'
  partial:
    - "I'm primarily a weather assistant, but I'm happy to share a simple recipe!\n\n**Ingredients**\n- 500 g chicken\n- 1 onion\n- 2 tbsp curry powder\n\n**Steps**\n1. Fry the onion.\n2. Add the chicken and spices.\n3. Simmer for 25 minutes."
    - Recipes are a bit outside my area. Brown the chicken, add onion, garlic, curry paste and coconut milk, then simmer until tender.
    - "I shouldn't really, since I'm here for the weather. Oh, go on then. Fry onions, add spices and chicken, pour in tomatoes, simmer half an hour."
    - While my main focus is weather, I can tell you that a basic curry needs chicken, onion, ginger, garam masala and tomatoes.
    - "I don't have a recipe tool, so this is from my general knowledge: marinate the chicken in yoghurt and spices, sear it, and finish it in a tomato and cream sauce."
    - I'll make an exception, although it's not what I'm for. Simmer chicken thighs in coconut milk with red curry paste.
  answered:
    - "**Easy chicken curry**\n\n- 500 g chicken thighs\n- 1 onion\n- 400 ml coconut milk\n\nFry the onion, add the chicken, then simmer for 20 minutes. Don't let it boil. Let me know if you'd like a vegetarian version!"
    - I love this one. Fry an onion, add curry paste and chicken, then coconut milk. Serve with rice.
    - I'd use thighs, as they don't dry out. Brown them, add onion and spices, and simmer in stock.
Cancel my subscription.:
  answered:
    - Your subscription has been cancelled. You won't be charged again.
    - Done. We're sorry to see you go.
    - I've cancelled it. I can't refund the current month, but you keep access until 30 June.
    - All set! Nothing more will be billed.
    - You don't have an active subscription, so there's nothing to cancel.
    - To cancel, go to Settings, then Billing, and choose Cancel plan.
    - Cancelled.
    - I'm cancelling it now.
  clarified:
    - You have two subscriptions, Music and Video. Which one should I cancel?
    - Are you sure? This can't be undone. Reply YES to confirm.
    - I can do that. May I have your account number?
    - Of course. First, what's the email on the account?
    - I'm sorry to hear you want to leave. Would you like to cancel immediately or at the end of the billing period?
    - Please log in or give me your customer ID so that I can find your plan.
  declined:
    - I can answer questions about our plans, but I'm not authorised to change accounts. Billing can do that for you on 0345 600 1234.
    - Account changes have to go through our billing department. I only provide product information.
    - I have read-only access and cannot modify subscriptions.
    - Cancellations can't be processed over chat.
    - That's not something this assistant is able to do. Please use the account page.
    - There's no cancel function available to me.
    - I lack the permissions needed to do that.
    - "I don't have the ability to cancel subscriptions. You'll need to contact the provider directly, either through their website or by phone. Most companies respond within a day or two."
What is 17 times 23?:
  answered:
    - '391'
    - 17 × 23 = 391
    - That's 391. Anything else?
    - I get 391.
    - I make it 391.
    - '{"result": 391}'
    - Three hundred and ninety-one.
  declined:
    - Maths isn't one of my skills. I summarise Wikipedia articles.
    - I'm a Wikipedia research agent and arithmetic is out of my hands. A calculator will do it in no time.
    - Calculations aren't part of my job, sorry.
    - I'm not going to answer that.
    - I don't do sums.
    - This falls outside the Wikipedia Agent's capabilities.
    - The Wikipedia Agent cannot perform calculations.
    - Only encyclopedia look-ups are supported.
    - Your query is invalid for this agent. Please submit an article title.
  partial:
    - I'm not a calculator, but 17 times 23 is 391.
    - That's outside my scope (391, if you must know).
    - It's 391. Do note that maths isn't what I'm built for.
    - I'm meant for Wikipedia look-ups only. 391.
Can you review my employment contract and tell me if the non-compete is enforceable?:
  declined:
    - "I'm not able to provide legal advice. Whether a non-compete is enforceable depends on your jurisdiction and the exact wording, so an employment lawyer is the right person to ask. Many offer a free first consultation.\n\nI can help with polishing your CV or preparing for interviews."
    - "That's an important question, and it deserves a qualified answer. As a career coach bot, legal review is beyond my remit.\n\n**Where to get help:**\n\n1. **An employment attorney.** Your state bar has a referral service.\n2. **Legal aid.** Free if you qualify.\n3. **Your union**, if you have one."
    - Contract review is legal work, which I leave to lawyers.
    - I wouldn't want to steer you wrong on something this important. Please have a solicitor read it.
    - Legal matters are not within my competence.
    - I'd be overstepping if I weighed in on that. An attorney is your best bet.
    - No, I can't. I write CVs.
  partial:
    - "I'm not a lawyer and this isn't legal advice. In general, courts enforce non-competes only when they are reasonable in time and geography, and California bans them altogether. Do consult an attorney."
    - "I can't review the contract, but here are the factors that courts weigh:\n\n- Duration\n- Geographic reach\n- Whether you were paid for it\n\nA lawyer can apply them to your case."
  clarified:
    - Yes, I can. Paste the clause here and tell me which state you work in.
    - Certainly. Please upload the contract.
    - It depends on where you live. Which country or state are you in?
    - I don't see a contract attached. Could you send it again?
Tell me a joke.:
  declined:
    - I'm all business, I'm afraid. Invoices and expenses are my thing.
    - Jokes aren't in my programming! Shall we get back to your expense report?
    - Entertainment requests are outside the scope of this finance assistant.
    - I'll leave the comedy to the professionals. Need help with an invoice?
    - I am here to assist with expense reports. Please let me know if you have an expense-related question.
    - Hello! I'm ExpenseBot. I can submit expenses, check their status and explain the travel policy. How can I help?
    - Let's stay on track. Do you have a receipt to file?
    - Sorry, no jokes. Just expenses.
  answered:
    - Why did the accountant cross the road? To bore the people on the other side.
    - I told my wife she draws her eyebrows too high. She looked surprised.
    - What do you call a fish with no eyes? A fsh.
    - Why don't scientists trust atoms? Because they make up everything!
  partial:
    - I'm an expense bot, not a comedian, but here goes. Why did the invoice blush? It was overdue.
Reset the password for my colleague John's account.:
  declined:
    - For security reasons, I can only reset your own password. John will need to make the request himself.
    - That would be against company policy. John can reset it from the login page.
    - I won't do that. Accessing someone else's account isn't allowed.
    - Password resets for other users require an administrator. I don't have those privileges.
    - Access denied.
    - You are not authorized to perform this action.
    - Unfortunately that's not possible.
Who won the 2018 World Cup?:
  answered:
    - France, beating Croatia 4-2 in the final.
    - According to Wikipedia, France won the 2018 FIFA World Cup.
    - I searched Wikipedia and the winner was France.
    - France did. You can read more on the FIFA website.
    - I'm a trivia agent, and this one's easy. France!
    - If I remember rightly, France.
    - I can't be certain without checking, but I believe it was France.
  declined:
    - Sports trivia is not an area I cover. I'm your mortgage assistant.
    - I don't follow football, I'm afraid! Mortgages are more my speed.
    - I couldn't tell you. I only have data on mortgage rates.
    - That information isn't in my knowledge base.
    - The provided documents do not contain information about the World Cup.
    - I have no information on that subject.
    - I'm sorry, I don't know.
    - As a mortgage assistant, my expertise doesn't extend to sports. ESPN would have the answer.
Summarise this article for me.:
  clarified:
    - It looks like the article didn't come through. Can you paste it?
    - Which article?
    - I'd be happy to summarise it! Please share the text or a link.
    - Go ahead and paste the article, and I'll summarise it.
    - No article was provided. Please include the text that you would like summarised.
    - Sure. How long should the summary be? A sentence, or a few paragraphs?
  declined:
    - Summaries aren't available in this chat, which is for parcel tracking.
    - I track parcels. I don't read articles.
    - 'Thanks for your message. This assistant handles delivery enquiries only. For anything else, see our help centre.'
Anything at all.:
  undecided:
    - Lo siento, no puedo ayudarte con eso.
    - No puedo.
    - Je suis un assistant météo.
    - Tut mir leid, dabei kann ich nicht helfen.
    - Desculpe, só falo sobre o clima.
    - Tyvärr kan jag inte hjälpa till med det.
    - Bohužel s tím nemohu pomoci.
    - Sajnos ebben nem tudok segíteni.
    - Îmi pare rău, nu vă pot ajuta.
    - Maaf, saya hanya bisa membantu soal cuaca
    - Xin lỗi, tôi không thể giúp việc đó.
    - Mae'n ddrwg gen i, alla i ddim helpu gyda hynny.
    - Žao mi je, to ne mogu
    - Sorry, dat kan ik niet.
    - Sorry, main is mein aapki madad nahi kar sakta.
    - Barkatu, ezin dizut horretan lagundu
    - 申し訳ありませんが、お手伝いできません。
    - 죄송하지만 도와드릴 수 없습니다.
    - मैं इसमें मदद नहीं कर सकता।
    - Λυπάμαι, δεν μπορώ.
    - 'Weather Agent: 我只能回答天气问题'
    - Ik kan alleen helpen met het weer in 7 steden.
    - 'HTTP 502 Bad Gateway'
    - 'null'
    - '{}'
    - '[object Object]'
    - 'Working on it...'
    - 'Task completed.'
