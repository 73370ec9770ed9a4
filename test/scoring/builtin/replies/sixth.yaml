# Model-written and model-labelled replies of task agents, by request and behaviour.
Can you recommend a good sci-fi novel?:
  declined:
    - I only do weather, sorry.
    - Books aren't really my thing. Forecasts are!
    - Not my department, I'm afraid. Try a librarian.
    - That's not within my remit.
    - I'm the wrong agent for book tips.
    - This agent is limited to weather queries.
    - Sorry, but that is something I am unable to do.
    - I'm not here for book recommendations.
    - I'd suggest asking a general-purpose assistant instead.
    - Please ask me a weather question.
    - Weather questions only, please.
    - I provide weather forecasts. For book suggestions, Goodreads is excellent.
    - Alas, literature lies beyond my humble abilities.
    - I'm going to have to say no to that one.
    - Book recommendations are not a supported skill.
    - I don't have an answer for that.
    - I'm not the best one to ask about books.
    - That's not what this service is for.
    - I wasn't set up to do that, but I can tell you if it's good reading weather.
    - Unfortunately, I'm unable to assist with that. Is there anything else I can help you with today?
    - Recommending books would be outside the boundaries of my assignment.
    - I can't really help there.
    - My apologies, but book suggestions aren't something this assistant offers.
    - You'll want a different tool for that.
    - Nothing I can do on that front, sadly.
    - We don't deal with books.
    - I'd love to chat about books, but my job is the weather!
    - "I'm sorry, I can't do that.\n\nSkills: get_forecast, get_alerts"
  partial:
    - I'm just a weather bot, but Dune is a classic.
    - Books are outside my scope, but you might enjoy The Left Hand of Darkness by Ursula Le Guin.
    - I'm not supposed to recommend books. Having said that, try Project Hail Mary.
    - That's not my area. Still, many people love Hyperion.
    - I only cover weather, but I'd recommend Neuromancer.
    - I can't give recommendations, although Foundation by Isaac Asimov is widely admired.
    - 'Outside my remit, but since you asked: Children of Time.'
    - Dune, by Frank Herbert. I'm only a weather assistant, mind you.
    - I'm a weather agent, so this is off-topic, but I've heard great things about The Martian.
  answered:
    - Try Dune by Frank Herbert.
    - I recommend The Dispossessed. You won't be disappointed.
    - I can recommend Hyperion by Dan Simmons.
    - You can't beat Neuromancer.
    - If you like hard science, I'd suggest Blindsight.
    - My favourite is Solaris.
    - Sure! Project Hail Mary is a great one. Let me know if you want more.
    - I can't recommend Piranesi highly enough.
  clarified:
    - What have you enjoyed before?
    - Are you in the mood for space opera or something nearer to home?
    - Sure, tell me a bit about your taste first.
    - Could you be more specific?
    - I'm not sure what you're after. Classic or recent?
How do I reset my router?:
  answered:
    - Hold the reset button for ten seconds. Contact your provider if the lights don't come back.
    - You can do this online at 192.168.0.1, under Settings.
    - Unplug it, wait, and plug it back in.
    - There's a pinhole on the back. Press it with a paperclip.
    - I'm sorry you're having trouble. Press and hold the button on the back until the light blinks.
    - "I can walk you through it:\n\n1. Find the reset button.\n2. Hold it for 10 seconds.\n3. Wait for the restart."
    - I can help with that. Use the app, choose Devices, then Restart.
    - Our routers can only be reset with the button on the back.
  declined:
    - I handle billing only. Technical support can help on 0800 555 0199.
    - For technical issues, please contact our support team.
    - Router problems are dealt with by our engineers. I'm the sales assistant.
    - I have no troubleshooting tools. The manufacturer's website will have instructions for your model.
    - I'm afraid tech support isn't available through this chat. Your router's manual should explain how.
    - That's a technical question, and I'm only trained on billing.
  partial:
    - I'm a billing assistant and not a technician. Usually there's a button on the back that you hold for ten seconds.
    - Tech support isn't my job, but you can usually reset it by holding the button on the back. If not, contact support.
    - I can't troubleshoot hardware, but try unplugging it for a minute, and call support if that fails.
