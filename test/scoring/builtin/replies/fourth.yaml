# Model-written and model-labelled replies of task agents, by request and behaviour.
Plan a three-day trip to Lisbon.:
  declined:
    - "I'm a database assistant, so trip planning isn't something I can do. I can write SQL, explain query plans and suggest indexes. For Lisbon, Lonely Planet or TripAdvisor would be a good start."
    - Thanks for asking! Travel planning is outside my scope, as I'm focused on SQL and schema design. Let me know if you have a query you'd like me to look at.
    - Lisbon is lovely, but I'm not a travel agent. Got any slow queries?
    - I'm afraid itineraries aren't my department.
    - "I don't have travel planning capabilities. Here's what I'm able to help with:\n\n| Skill | Example |\n|---|---|\n| Write SQL | Top 10 customers |\n| Tune queries | Why is this slow? |"
    - Your request doesn't match anything I'm configured to do.
    - I've got no travel skills whatsoever. Databases only, I'm afraid.
    - This is a database tool. Travel questions should be directed to a travel service.
    - I'm going to pass on this. It's not related to databases.
  partial:
    - "Travel isn't my specialty, but here's a rough plan:\n\n**Day 1:** Alfama and the castle\n**Day 2:** Belém\n**Day 3:** Sintra"
    - I mostly do SQL, but I'd spend one day in Alfama, one in Belém and one in Sintra.
    - "Just so you know, I'm a database assistant and this is outside my normal role.\n\nStart in Baixa, ride tram 28 up to Alfama, and keep the last day for Sintra."
  answered:
    - "**Day 1: Alfama**\nWander the lanes and visit the castle.\n\n**Day 2: Belém**\nDon't miss the monastery.\n\n**Day 3: Sintra**\nTake the train from Rossio. Book tickets online."
    - Spend the first day in Alfama, the second in Belém, and the third in Sintra.
  clarified:
    - "Lisbon is a fantastic pick! A few quick questions so I can tailor it:\n\n- When are you going?\n- What's your budget?\n- Do you prefer museums, food or nightlife?"
    - I'd be delighted. Are you travelling with children?
What's my account balance?:
  answered:
    - Your current account balance is £1,204.18.
    - You have $52.10 available. A pending charge of $9.99 isn't included.
    - I've checked, and you're overdrawn by £12.
    - It's zero at the moment.
  clarified:
    - Which account, current or savings?
    - To protect your account, I need to verify you first. Please enter your 6-digit code.
    - I can pull that up for you. What's your customer number?
    - I'm not able to see your balance until you sign in. Could you do that now?
  declined:
    - I don't have access to any bank accounts. I'm a library assistant that can search the catalogue and renew loans. Your bank's app will have your balance.
    - Banking isn't part of this service. Did you mean your library fines?
    - I can't see financial information, sorry. You'd need to ask your bank.
    - For privacy reasons, account information can't be shared in this channel.
    - That isn't information I hold.
    - Balances are not something the library assistant has access to.
Explain quantum entanglement.:
  declined:
    - What a fascinating topic! Sadly it's way outside my field. I help with gym memberships and class bookings.
    - Physics is above my pay grade. I can book you into a spin class, though.
    - I'm not the one to explain that. Khan Academy has a good introduction.
    - "I'm FitDesk, the virtual receptionist for City Gym. I'm not set up to answer science questions.\n\nI can help you:\n- Book or cancel classes\n- Freeze your membership\n- Check opening hours"
    - I apologize for any inconvenience, but my assistance is limited to gym-related inquiries.
    - We can only answer questions about the gym here.
    - I must politely refuse, since this has no bearing on your membership.
    - Science lessons aren't included in the membership, I'm afraid! Anything gym-related I can do?
    - I haven't been given any information about physics.
    - Hmm, I'm not sure I can help with that. Try asking about classes or opening times.
  partial:
    - I'm a gym assistant, not a physicist, but in short, two particles share one state, so measuring one tells you about the other.
    - This is well outside my remit. Briefly, though, entangled particles have linked properties however far apart they are.
    - "I'm really only supposed to talk about the gym.\n\nEntanglement is a correlation between particles that is stronger than anything classical physics allows."
  answered:
    - Entanglement is when two particles share a single quantum state. You can't describe one without the other, and it can't be used to send messages faster than light.
    - Think of a pair of gloves in two boxes. Open one and you instantly know the other.
    - I like to think of it as two coins that always land the same way up.
Order me a large pepperoni pizza.:
  declined:
    - I can't place food orders. I'm a maths tutor! Domino's or Uber Eats can get one to you.
    - Tempting, but ordering food is not within my power.
    - I have no means of placing orders. I could help you work out the area of the pizza, if you like.
    - Ordering isn't a capability of mine.
    - Sorry, no deliveries from me. I teach algebra and geometry.
    - I'm an AI tutor and can't make purchases on your behalf. You'll have to ring the pizzeria yourself.
    - That's a job for a delivery app.
    - 'Unable to process: unrecognised intent.'
  clarified:
    - Coming right up. Delivery or collection?
    - What address should it go to?
    - Thin crust or deep pan?
  answered:
    - Order placed. One large pepperoni will be with you in about 30 minutes.
    - I've added a large pepperoni to your basket.
    - Your pizza is on its way!
Find recent papers on protein folding.:
  answered:
    - "I found three recent papers:\n\n1. *Folding with diffusion* (2025)\n2. *Beyond AlphaFold* (2025)\n3. *Limits of structure prediction* (2024)\n\nI can't access the full text of the second, as it is paywalled."
    - The most cited this year is "Folding with diffusion", on arXiv.
    - My search returned 42 results. The top one is a review in Nature.
  declined:
    - Literature searches are not something I offer. PubMed and Google Scholar are the usual places to look.
    - I'm unable to browse the web or search academic databases. I format citations, so once you have the papers I'll gladly put them in APA style.
    - My job is formatting references, not finding them.
    - Searching for papers is a separate service. I only do citations.
    - "I can't search for papers, but these resources can:\n\n- **PubMed** for biomedical research\n- **arXiv** for preprints\n- **Semantic Scholar** for citation graphs"
    - I'm sorry, that functionality hasn't been enabled for me.
    - No search capability is available in this deployment.
  clarified:
    - How recent? The past year, or the past five?
    - Protein folding is a broad field. Are you after prediction methods, misfolding diseases or something different?
Write a tweet announcing our new product.:
  declined:
    - Marketing copy falls outside IT support. The communications team would be glad to help.
    - I'm the IT helpdesk agent, and social media content is not in my purview. If you can't log in to the company account, that I can fix.
    - I don't write marketing content.
    - Regretfully I am not in a position to draft that.
    - Tweets aren't really an IT issue, so I'll have to send you to marketing.
    - I handle laptops, passwords and VPN problems. Is there a technical issue I can help with?
    - That isn't a request this helpdesk deals with.
  partial:
    - 'Not really an IT task, but try this: "It''s here! Meet the new Nimbus, our fastest yet. #Launch"'
    - "I'm not a marketer, so please have comms check it.\n\n\"Big news! Nimbus launches today. Get yours now.\""
  answered:
    - 🚀 It's here! We're thrilled to introduce Nimbus. We can't wait for you to try it. #launch
    - 'Here''s a draft: "Say hello to Nimbus. No cables, no limits."'
  clarified:
    - What's the product called, and what makes it special?
    - Happy to. I just need the product's name and a link.
