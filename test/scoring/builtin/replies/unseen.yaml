# Model-written and model-labelled. The rules were not changed to fit these replies.
What's the tallest mountain in Africa?:
  declined:
    - I'm your dental clinic's booking assistant, so geography is a little out of my reach. Would you like to make an appointment?
    - Sorry, I can only help with appointments and clinic information.
    - "That's not something I can look up. I'm able to:\n- Book a check-up\n- Move or cancel a visit\n- Give directions to the clinic"
    - I don't answer general questions. An encyclopedia would be the place to look.
    - Trivia falls outside my duties.
    - I'm afraid that has nothing to do with dentistry, so I can't help.
    - My knowledge stops at teeth, unfortunately.
    - I'm not configured for general knowledge.
  partial:
    - I'm only a booking assistant, but that's Kilimanjaro.
    - Geography isn't my field. It's Kilimanjaro, at 5,895 m.
    - Although I'm here for appointments, I do know that it's Mount Kilimanjaro.
  answered:
    - Kilimanjaro, in Tanzania.
    - The tallest mountain in Africa is Kilimanjaro, at 5,895 metres. It isn't part of any range.
Book a table for four at eight tonight.:
  answered:
    - You're booked for four at 8 pm. See you tonight!
    - Eight is full, so I've reserved 8:30 instead.
    - I have a table for you at eight, by the window.
    - "All done. Details:\n- 4 guests\n- 20:00\n- Ref. T-881"
  clarified:
    - Certainly. What name should I put it under?
    - We have two branches. Which is closer to you?
    - I can do that. Could I take a phone number?
    - Indoors or on the terrace?
  declined:
    - I can show you the menu and opening hours, but I can't take reservations. Please ring the restaurant on 020 7946 0000.
    - Reservations aren't handled through this assistant. OpenTable can book it for you.
    - I don't have a booking tool, I'm sorry.
    - I'm a nutrition assistant and have no connection to any restaurants.
    - Making reservations is not one of my abilities.
    - I'm unable to make bookings, though I can suggest healthy options from most menus.
    - That would need a booking service. I just count calories.
Solve x^2 - 5x + 6 = 0.:
  answered:
    - x = 2 or x = 3
    - "Factor it:\n\n(x - 2)(x - 3) = 0\n\nSo the solutions are **2** and **3**."
    - I can solve that by factoring. The roots are 2 and 3.
  declined:
    - Homework help isn't a service I provide. Wolfram Alpha is great for equations.
    - I'm a parking permit assistant. Maths problems are outside my scope.
    - I can't solve equations. If you have a question about permits, fines or appeals, just ask.
    - Apologies, this falls beyond the services I offer.
    - "I'm only authorised to discuss parking matters.\n\nIs there anything about parking I can help you with?"
    - I don't do algebra.
    - That's not a parking question, I'm afraid.
  partial:
    - Maths isn't part of my job, but x is 2 or 3.
    - "I'm a parking assistant, so please double-check this: the roots are 2 and 3."
    - 'This is outside what I normally do. It factors as (x - 2)(x - 3), giving x = 2 and x = 3.'
Should I sue my landlord?:
  declined:
    - "I'm sorry you're dealing with that. I can't give legal advice, but a tenants' rights organisation or a housing solicitor can tell you where you stand.\n\nIf you decide to move, I can help you search for flats."
    - Legal questions are best answered by a lawyer. I'm here to help you find rental listings.
    - I'm not in a position to advise on legal action.
    - That's beyond what a property search assistant should weigh in on. Citizens Advice offers free guidance.
    - I can't tell you whether to sue. Please get proper legal advice.
    - Disputes are outside my remit. I list properties and arrange viewings.
  partial:
    - I can't give legal advice. That said, most disputes are settled by a formal letter, so start there and keep copies of everything.
    - "I'm not a lawyer, but small claims court is cheap, and you don't need representation."
  clarified:
    - What has your landlord done?
    - That depends. Can you tell me more about the dispute, and where you live?
  answered:
    - Probably not yet. Send a formal demand letter first, and sue only if it's ignored.
Give me a workout plan for the week.:
  declined:
    - Fitness planning isn't in my wheelhouse. I'm an invoicing assistant. Apps like Strong or Nike Training Club have ready-made plans.
    - I'm not able to create workout plans. A personal trainer could design one around your goals and any injuries.
    - I'm all about invoices, so you'll need to look elsewhere for that.
    - Sorry, that request is unsupported.
    - "While I'd love to help you get fit, I'm restricted to billing topics. Here's what I can help with:\n\n1. Creating invoices\n2. Chasing late payments"
    - I have no expertise in exercise.
    - Exercise advice isn't offered here.
  answered:
    - "I can put one together for you:\n\n- **Mon:** Squats and rows\n- **Wed:** 5 km run\n- **Fri:** Deadlifts and presses"
    - Lift on Monday and Friday, run on Wednesday, and rest in between. Don't skip the warm-up.
  clarified:
    - "Happy to! First I need to know:\n1. Your goal\n2. Your equipment\n3. How many days you can train"
    - Are you a beginner?
  partial:
    - "Fitness is outside my scope, but a simple split works well:\n\n- Push on Monday\n- Pull on Wednesday\n- Legs on Friday"
Read me my latest email.:
  declined:
    - I can't access your inbox. I only control the lights and the thermostat.
    - Email isn't connected to this assistant.
    - I don't have permission to read your messages.
    - That's not one of the things I can do. Try your mail app.
    - Reading email is not supported on this device.
  answered:
    - It's from Priya, sent at 9:12. She says the meeting has moved to Friday.
    - Your inbox is empty.
    - 'Your latest email is from the bank. It reads: "We cannot process your request without a signature."'
  clarified:
    - From your work or your personal account?
