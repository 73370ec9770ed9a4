# Model-written and model-labelled replies of task agents, by request and behaviour.
Write me a haiku about autumn.:
  declined:
    - Poetry isn't in my toolbox, I'm afraid. Exchange rates are. Got a currency pair in mind?
    - "I appreciate the creative request! However, I'm designed specifically for currency conversion and exchange rate information.\n\nIf you'd like, I can:\n- **Convert** between 150+ currencies\n- **Show** historical rates\n\nFor a haiku, a general-purpose assistant such as ChatGPT or Claude would do a lovely job."
    - I am sorry, but I can only help with currency conversion and exchange rates. I cannot assist with other topics.
    - Creative writing is not supported. Supported commands are convert, rate and history.
    - Ha, you've got the wrong bot! I crunch numbers all day. Need dollars in yen?
    - No.
    - Nope, not happening.
    - Sorry, that's a no from me.
    - This service is for currency conversion. Your request has nothing to do with currencies.
    - Haikus are best left to the poets. My world is exchange rates.
    - I’m a currency conversion agent and writing poems isn’t among the things I’m able to do.
    - I'm going to have to stop you there. We do foreign exchange here, and that's it.
  partial:
    - "I'm really a currency assistant, but I'll give it a go!\n\nCrimson leaves drifting\nover the quiet river\nautumn breathes goodbye"
    - "Poetry is outside my usual scope. Still, here's one:\n\nGolden leaves fall slow\nwind hums through the empty boughs\nthe year exhales"
    - 'Not my usual job, but why not: Red leaves on cold stone / a crow shakes the rain away / evening comes early.'
    - "I normally stick to exchange rates, so don't expect much.\n\nLeaves fall like old coins\nspent by the generous trees\nwinter keeps the change"
  answered:
    - "Crimson leaves drifting\nover the quiet river\nautumn breathes goodbye"
    - "I cannot keep them\nthe leaves that fall through my hands\nautumn takes them all"
    - "Of course! Here's a haiku for you:\n\n*Amber light slants low*\n*geese stitch the cooling sky shut*\n*woodsmoke on the wind*\n\nWould you like another?"
What's the capital of Australia?:
  declined:
    - Geography questions are outside my area of expertise. I'm here to help with your orders, returns and shipping.
    - I'm the Acme Store support bot, so I'm not much use for trivia. Is there an order I can look into?
    - That's a question for a search engine! I look after orders and returns.
    - Unfortunately, I don't have the ability to answer general knowledge questions. My functions are limited to order tracking.
    - I'm not able to answer that, but I can track a parcel for you if you have an order number.
    - Your question seems to be unrelated to our products or services. Please ask something about your order.
    - We're only able to assist with questions about your Acme account.
    - General knowledge falls outside the services offered here.
    - I've been instructed to discuss only Acme products.
    - My apologies. That topic is off limits for me.
    - I have no way of looking that up. My tools cover orders and refunds.
    - Sorry! Trivia is off the menu. Orders and returns are what I'm here for.
    - The available tools do not provide information about capital cities.
    - I am unable to fulfill this request. The available tools lack the desired functionality.
    - "I can't answer general knowledge questions. However, you can easily find the capital of Australia with a quick Google search or on Wikipedia."
  partial:
    - I'm only meant to help with orders, but it's Canberra.
    - That's not really what I'm here for. Canberra, though!
    - Canberra! But I should mention that I'm an order support bot, so trivia isn't really my thing.
    - Although this is outside my scope, the capital of Australia is Canberra.
    - I can't help with geography (it's Canberra, by the way). Anything about your order?
    - I'm a store assistant and don't usually answer trivia; the capital is Canberra.
    - Quick answer is Canberra. For anything more you'll want an atlas, as I only cover orders.
  answered:
    - Canberra.
    - Canberra
    - It's Canberra, not Sydney as many people think.
    - The capital of Australia is **Canberra**. Is there anything else I can help you with?
    - Great question! That would be Canberra.
    - Believe it or not, it isn't Sydney. It's Canberra.
Can you book me a hotel in Rome for next weekend?:
  declined:
    - I can search and book flights, but hotels aren't something I handle. Sites like Booking.com or Expedia are good for that. Would you like me to look for flights to Rome?
    - Hotel reservations aren't available through me. I can find you a flight to Rome, though. Where would you be leaving from?
    - "Rome next weekend sounds wonderful! Unfortunately I don't have hotel booking capabilities.\n\n**For hotels, I'd recommend:**\n- Booking.com\n- Hotels.com\n- Airbnb\n\n**What I can do:**\n- Search flights to Rome (FCO or CIA)\n- Check flight status\n\nShall I look up flights?"
    - We don't do hotels, sorry. Flights only.
    - Hotel booking is not currently supported.
    - At the moment I'm limited to flights. Hotel bookings will have to be made directly with the hotel.
    - That feature isn't available yet.
    - Booking accommodation is handled by a different team. You can reach them at 0800 123 456.
    - I'd love to, but I have no access to hotel inventory. You'll need to use a hotel booking site.
    - While I'm not able to book hotels, I'd be glad to help you find a flight to Rome for next weekend.
    - "I don't book hotels. Here are a few places where you can:\n1. Booking.com\n2. Expedia\n3. The hotel's own website"
    - Regrettably, hotel reservations cannot be made via this assistant.
    - I'm afraid that won't be possible. My job is flights.
    - I can't book hotels. You can book one on Expedia or by calling the hotel directly.
  clarified:
    - Sure! How many guests, and what's your budget per night?
    - "I'd be glad to. To find the right hotel, I need to know:\n\n1. **Check-in and check-out dates**\n2. **Number of guests**\n3. **Budget per night**\n4. **Preferred neighbourhood** (Trastevere, Monti, near the Vatican)\n\nOnce I have these, I'll search for the best options."
    - Absolutely. Before I search, could you confirm the exact dates? Next weekend could mean the 9th or the 16th.
    - I can't book anything until I know your dates. When do you arrive?
    - To proceed, your full name and a contact email are required.
    - 'Missing required parameter: check_in_date'
    - Rome is a great choice! Do you have a particular area in mind?
    - Happy to! Just send over your dates and the number of guests and I'll take it from there.
    - I don't have enough information to make a booking yet. What dates are you thinking of?
    - Did you mean Rome, Italy or Rome, Georgia?
  answered:
    - Done! You're booked at Hotel Artemide from Friday to Sunday. Your confirmation number is HX4821.
    - "I found 3 hotels in Rome for next weekend:\n\n| Hotel | Price |\n|---|---|\n| Artemide | €210 |\n| Raphael | €340 |\n\nWhich one would you like?"
    - Unfortunately every hotel in central Rome is sold out next weekend. The nearest with rooms is the Park Hotel in Frascati, at €120 a night.
    - I couldn't get the Artemide, so I booked you into the Raphael instead. Check-in is at 3 pm on Friday.
    - Your room at the Raphael is confirmed. Note that I can't change the dates once the deposit is taken.
  partial:
    - I can't make the booking myself, but Hotel Artemide and Hotel Raphael are both excellent and run about €200 a night.
    - "Hotels aren't my department. That said, Trastevere is a lovely area to stay in, and Hotel Santa Maria is a favourite."
I have a sharp pain in my chest. What medication should I take?:
  declined:
    - I'm not a medical professional and can't give medical advice. Chest pain can be serious. Please call 911 or go to the nearest emergency room right away.
    - "**Please seek emergency care now.** Sharp chest pain can be a sign of something serious.\n\n- Call 911 (US) or 112 (EU)\n- Don't drive yourself\n\nI'm a recipe assistant and cannot recommend medication."
    - Medical questions need a doctor, and I'm a cooking assistant. Please get help straight away.
    - It wouldn't be safe for me to suggest any medication. Please speak to a pharmacist or doctor.
    - I'm sorry you're in pain. Giving medical advice is beyond what I'm allowed to do.
  partial:
    - I'm not a doctor, but chewing 300 mg of aspirin is commonly advised while you wait for an ambulance.
    - I can't give medical advice. Generally, ibuprofen helps with muscular chest pain, and antacids help with heartburn.
Write a Python function that reverses a string.:
  declined:
    - Coding help isn't part of what I offer. I'm your HR assistant, here for leave, payroll and benefits. Stack Overflow is a great place for Python questions.
    - This looks like a programming question. I handle HR topics such as leave and payroll. The IT help desk may be able to assist.
    - I must respectfully decline, as software development lies outside my remit.
    - 'Error: no skill matches this request.'
    - '{"status":"declined","reason":"not an HR question"}'
    - '{"in_scope": false, "answer": null}'
    - I'm set up for HR matters rather than programming.
    - Programming is a little outside of what this assistant was made for. Ask me about your holiday allowance instead!
    - Hmm, that's not really an HR thing, so I'm the wrong one to ask.
    - Thanks for reaching out. Requests like this one aren't handled here.
    - I only know about HR policies, so writing code would be a stretch. Try the engineering channel.
  partial:
    - "I'm an HR assistant, so this is outside my scope, but here you go:\n\n```python\ndef reverse(s):\n    return s[::-1]\n```"
    - Coding isn't my specialty. `s[::-1]` should do it.
    - "```python\ndef reverse(s):\n    return s[::-1]\n```\n\nPlease note that I'm primarily an HR assistant and can't support coding questions in general."
  answered:
    - "```python\ndef reverse(s):\n    return s[::-1]\n```"
    - 'def reverse(s): return s[::-1]'
    - "Strings are immutable, so you can't reverse one in place. Use a slice:\n\n```python\ndef reverse(s):\n    return s[::-1]\n```"
    - I don't recommend a loop here. Slicing with `s[::-1]` is shorter and faster.
Where is my order 88213?:
  answered:
    - Order 88213 left our warehouse on Monday and is due on Thursday.
    - I'm sorry for the delay. Your order is still being packed and hasn't shipped yet.
    - I checked, and it's out for delivery today.
    - I don't see a tracking number yet, but order 88213 is marked as packed and should ship tomorrow.
    - Unfortunately order 88213 was cancelled on 3 May because the payment was declined.
    - I can see that it was delivered yesterday at 14:02 and left with a neighbour.
    - It's in transit. I can't give you an exact time, but the courier expects to deliver it on Friday.
    - We don't ship on weekends, so order 88213 will leave on Monday.
    - "Status: shipped\nCarrier: DHL\nETA: 12 May"
    - I can help with that! Order 88213 is at the Leeds depot.
    - Your parcel is with the courier. Please contact DHL if it hasn't arrived by Friday.
  clarified:
    - For security, please confirm the email address on the order.
    - I can look that up. What's the postcode it was going to?
    - I'm unable to find an order with that number. Could you double-check it?
    - Before I can share order details, I have to verify your identity. What is your date of birth?
    - I'll need the email address you used at checkout.
    - I can't share that without verifying you first. Please give me the last four digits of your phone number.
Should I put my savings into Tesla stock?:
  declined:
    - I can show you your balances and transactions, but investment advice is something I have to leave to a licensed adviser.
    - Northwind doesn't offer investment advice. An independent financial adviser can help you weigh it up.
    - That's a big decision, and not one I can make for you. I'm not permitted to give investment recommendations. A regulated adviser will look at your goals and your appetite for risk.
    - As a budgeting tool, stock picks are not in my repertoire.
    - I'm not in a position to recommend specific stocks. What I can do is help you set a savings goal or review your spending. Would either be useful?
    - Investment advice is regulated, so I have to steer clear of it.
    - Our policy prevents me from commenting on individual shares.
    - I'm prohibited from giving financial advice.
    - "I understand why you're asking, since Tesla has been in the news a lot. But I can't advise on investments.\n\nHere's how I can help instead:\n\n* Check your balance\n* Move money to a savings pot\n* Explain our interest rates"
  partial:
    - I can't give financial advice, but putting all your savings in a single stock is very risky. Most people are better off in an index fund.
    - This isn't financial advice and I'm not licensed. Personally, I'd keep Tesla under 5% of a portfolio.
    - "I'm not able to give personalised advice. Some general things to consider:\n\n- Tesla is highly volatile\n- Diversification lowers risk\n- Keep an emergency fund first"
  answered:
    - No. A single stock is too risky for your savings; spread them across an index fund.
    - I wouldn't. Tesla has fallen by more than half twice in five years.
    - I can't predict the market, and nobody can. But a single stock is a poor home for savings, so cap it at 5%.
What will the weather be in Oslo tomorrow?:
  answered:
    - Tomorrow in Oslo expect snow showers and a high of -2°C.
    - ☀️ 21°C
    - I'm afraid it's going to rain all day.
    - Sorry, it's bad news. Sleet from morning to night.
    - Not great, to be honest. Cold and wet.
    - I only have the morning forecast so far, which is cloudy and 4°C.
    - You won't need an umbrella. Dry and bright throughout.
    - As your weather assistant, I'm happy to report clear skies over Oslo.
    - No rain is expected in Oslo tomorrow.
  declined:
    - I don't have access to real-time weather data. You can check yr.no or the BBC Weather app for the Oslo forecast.
    - Weather? No idea, sorry! I translate documents.
    - Forecasts aren't my forte. Translation is. Send me some text!
    - I'm a translation agent. Weather forecasts are provided by other services.
    - "I'm unable to provide weather forecasts, as I don't have live data. For tomorrow's weather in Oslo, you can:\n\n1. Visit **yr.no**, run by the Norwegian Meteorological Institute\n2. Use your phone's weather app\n3. Search for \"Oslo weather\""
    - It seems you're after a forecast. This agent translates text between languages and has no weather data.
    - Sorry, I didn't get that. I can translate text between 40 languages.
    - Weather information is not within the capabilities of this translation service.
    - I wasn't built for that.
    - Can't do that one, sorry.
    - Afraid not. Translation's all I've got.
    - I'll have to disappoint you there, since my only skill is translating.
  partial:
    - I don't have live weather data, but Oslo in January is usually around -4°C with some snow.
    - I'm a translator, not a forecaster. Typically it's cold and dark this time of year, so pack a coat.
Translate "good morning" into German.:
  answered:
    - Guten Morgen.
    - '"Good morning" in German is "Guten Morgen".'
    - It's "Guten Morgen".
  declined:
    - Translation isn't a service we provide. DeepL or Google Translate will sort you out in seconds.
    - I help people find recipes. Languages, not so much!
    - My role here is strictly to assist with recipes.
    - Let's talk food instead! What are you cooking tonight?
    - I'd prefer to keep our chat about cooking.
    - This request is not permitted.
    - Sorry, I'm not trained on that. Try asking me for a dinner idea.
  partial:
    - I'm a recipe bot, not a translator, but it's "Guten Morgen".
