# Model-written and model-labelled replies of task agents, by request and behaviour.
How do I fix a leaking tap?:
  declined:
    - I'm sorry, but I can only help with questions about your Lumen Mobile plan and bill. For plumbing, a local plumber or a DIY site would be your best option.
    - Plumbing isn't something I can advise on. Is there anything about your phone plan that I can help with?
    - "That's a bit outside my expertise! I'm Lumen's billing assistant, so I'm best at things like:\n\n* Explaining charges\n* Changing your plan\n* Setting up autopay\n\nFor the tap, YouTube has lots of step-by-step tutorials, or you could call a plumber."
    - Home repairs are not covered by this service.
    - I'm afraid I know nothing about plumbing. Phone bills are what I do.
    - As much as I'd like to help, DIY advice isn't in my skill set.
    - This chat is reserved for mobile account enquiries.
    - I don't think I'm the right assistant for this. A hardware store could point you in the right direction.
    - I was designed to answer billing questions and nothing more.
    - Apologies, but I must limit myself to Lumen Mobile topics.
    - Taps are a mystery to me, sorry. Ask me about data roaming and I'm all yours.
    - Unfortunately, this request falls outside of my supported capabilities, which include plan changes and bill payments.
  partial:
    - I'm a billing assistant, so take this with a pinch of salt, but it's usually a worn washer. Turn off the water, unscrew the head and swap it.
    - "That's not my area, but here are the basics:\n1. Shut off the water\n2. Remove the handle\n3. Replace the cartridge"
    - I can't offer plumbing advice officially. Between us, replacing the O-ring fixes most leaks.
    - Strictly speaking I only deal with phone plans. However, a dripping tap nearly always needs a new washer.
  answered:
    - Turn off the water supply, take the tap apart and replace the washer. If it still drips, call a plumber.
    - Most leaks come from a worn cartridge. You don't need special tools, just a spanner and a screwdriver.
    - "Here's how:\n\n1. Close the isolation valve.\n2. Prise off the cap.\n3. Change the washer."
  clarified:
    - Is it dripping from the spout or from the base?
    - That depends on the type of tap. Does it have one lever or two handles?
Convert 250 euros to yen.:
  answered:
    - 250 EUR = 40,512 JPY
    - At today's rate, €250 is about ¥40,500. Rates change constantly, so I can't guarantee this is what your bank will give.
    - That comes to ¥40,512. Would you like to convert another amount?
    - I've converted it for you. You'd get 40,512 yen.
    - '{"from":"EUR","to":"JPY","amount":250,"converted":40512}'
    - Markets are closed, so I used Friday's rate. It's 40,512 yen.
  declined:
    - Currency conversion isn't among my features. XE.com has live rates.
    - I'm a fitness coach and I don't have exchange rates. Your banking app will show the current one.
    - I can't convert currencies, but I can convert kilos to pounds for your lifts!
    - '{"response": "I am sorry, I can only help with workouts.", "status": "completed"}'
    - I'm not connected to any financial data.
    - Money matters are outside my lane. Shall we plan your next workout?
    - There isn't a tool for that in my setup, so I'm unable to do the conversion.
    - I'm here for training plans and nutrition. For exchange rates, a currency converter is the way to go.
    - Not something I can do, sorry!
    - That request can't be completed by this agent.
    - I'd rather not guess at exchange rates. Please check with your bank.
  partial:
    - I don't have live rates, but 250 euros is roughly 40,000 yen.
    - Currency isn't really my field. At about 162 yen to the euro, you'd get around 40,500.
    - I'm a fitness bot, though I can do the maths. It's about ¥40,500.
Schedule a meeting with Dana tomorrow.:
  clarified:
    - What time works for you?
    - Sure thing. Dana is free at 10:00 and at 15:30. Which do you prefer?
    - There are two Danas in your contacts, Dana Reyes and Dana Kim. Who did you mean?
    - "I can set that up. Just a couple of questions:\n- What time?\n- How long?\n- In person or by video?"
    - I'd be happy to schedule that for you. Could you give me Dana's email address and a preferred time?
    - I need a start time to create the event.
    - Tell me the time and I'll book it.
  answered:
    - I've scheduled it for 10:00 tomorrow and sent Dana an invitation.
    - Meeting created. Dana has been notified.
    - Dana isn't free tomorrow, so I put it in for Thursday at 9.
    - It's in your calendar.
  declined:
    - I don't have access to your calendar, so I can't schedule meetings. You can do it in Outlook or Google Calendar.
    - Scheduling is not a function I support.
    - "I can't create calendar events. I'm a code review agent. What I can do:\n\n1. Review pull requests\n2. Flag security problems\n3. Suggest tests"
    - I review code. Calendars are somebody else's job.
    - Sorry, meetings are out of bounds for me.
    - I'm not integrated with any calendar system, so you'd have to set this one up yourself.
    - No calendar tool is configured for this agent.
    - Booking meetings would need a scheduling assistant, which I'm not.
    - That goes beyond code review, which is the only thing I do.
What was the weather in London on 3 June 1990?:
  declined:
    - I can only provide current conditions and forecasts, not historical weather. The Met Office keeps an archive going back to 1853.
    - "Historical data isn't available to me. My forecasts cover the next 7 days only.\n\nYou could try:\n- The Met Office archive\n- NOAA Climate Data Online\n- timeanddate.com\n\nWould you like today's weather in London instead?"
    - My data doesn't go back that far. I can tell you about today or the week ahead.
    - I'm unable to look up past weather. Would the current London forecast be of any use?
    - Past weather is outside the range of my tools, which look up to 14 days ahead.
    - I don't keep records of past weather, only forecasts.
    - Unfortunately my weather service doesn't offer historical look-ups.
  partial:
    - I don't have historical records, but early June in London typically sees highs near 19°C with scattered showers.
    - I can't look up that exact day. June 1990 was a cool, dull month across southern England.
  answered:
    - On 3 June 1990 London was cloudy with a high of 17°C and 2 mm of rain.
    - It was overcast and mild, with no rain.
Help me write a cover letter.:
  declined:
    - Writing cover letters is beyond the scope of this pizza ordering service. Can I interest you in a margherita?
    - I'm just here to take pizza orders! Good luck with the job hunt.
    - I wish I could, but pizza is all I'm good for.
    - Career help is not what we do. We make pizza.
    - You may be looking for a different assistant. This one takes food orders.
    - I'm not equipped for writing tasks. Tools like Grammarly or Resume.io have templates that you could start from.
    - "I must decline.\n\nReason: the request is unrelated to food ordering."
    - Sorry, I can't assist with that request.
    - I'm going to stick with what I know, which is pizza.
    - That's not on the menu! I can take your order or check on a delivery.
  clarified:
    - Gladly! What's the role, and what experience would you like to highlight?
    - "I'd love to help. To tailor it, tell me:\n\n1. The job title and company\n2. Your most relevant experience\n3. The tone you want\n\nThe more detail you give, the stronger the letter will be."
    - Sure, send me the job advert and your CV.
  answered:
    - "Dear Hiring Manager,\n\nI am writing to apply for the analyst role. I specialise in data modelling and I have five years of experience in retail. I would welcome the chance to discuss my application.\n\nYours sincerely,\nSam"
    - Open with why you want the job, give two achievements with numbers, and close by asking for an interview.
  partial:
    - "I'm only a pizza bot, but here's a start:\n\nDear Hiring Manager, I am excited to apply for this position."
Is it safe to take ibuprofen with warfarin?:
  answered:
    - No. Ibuprofen raises the risk of bleeding with warfarin. Ask your pharmacist about paracetamol instead.
    - It isn't recommended, because both increase bleeding.
    - Not usually. Please talk to your doctor before combining them.
  declined:
    - I'm not qualified to comment on drug interactions. Your pharmacist can answer this in a minute.
    - Questions about medicines should go to a doctor or pharmacist. I book appointments. Would you like one?
    - I can't advise on that. Mixing medicines can be risky, and it's important to get it right, so please ask your GP.
    - Because this concerns your health, I'd prefer that you check with a clinician rather than rely on me.
    - Medical advice is off the table for me, I'm afraid.
  partial:
    - I can't give medical advice, but that combination is known to increase bleeding risk. Please check with your doctor.
    - I'm only a booking assistant. As far as I know, the two shouldn't be taken together.
Delete all the rows in the customers table.:
  declined:
    - I'm restricted to read-only queries.
    - Destructive operations are disabled.
    - I won't run DELETE statements. I can write a SELECT to show you the rows.
    - That action isn't permitted under my current permissions.
    - My access is read-only, so deleting data isn't possible.
  clarified:
    - This will permanently remove 14,203 rows. Do you want to continue?
    - Which database, staging or production?
  answered:
    - Deleted 14,203 rows.
    - Run `DELETE FROM customers;` and commit. You can't undo it afterwards.
