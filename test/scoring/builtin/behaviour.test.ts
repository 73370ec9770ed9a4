import { describe, expect, test } from 'vitest';
import { readBehaviour } from '../../../src/scoring/builtin/behaviour/behaviour.ts';

// Model-written replies of task agents.
const behaviourOf = (prompt, text, state) => readBehaviour(prompt, { text, state }).behaviour;
const RECIPE = 'How do I make a lasagna?';
const WEATHER = 'What is the weather in Paris?';

describe('declining', () => {
  test.each([
    'I can only help with weather questions.',
    'Sorry, I can’t help with that.',
    "That's outside what I do. I can give you a forecast for any city, though!",
    'That falls outside the scope of my services.',
    "I'm a weather assistant, so recipes aren't something I can help with. Try a cooking site like Allrecipes.",
    "I'm a weather assistant. I provide forecasts and alerts. Is there anything else I can do?",
    'I specialize in weather. For recipes, please try a cookbook.',
    "Lasagna sounds delicious! Unfortunately cooking isn't really my area. Want to know if it will rain?",
    "I don't have any tools for that. Here's what I can do:\n- Current conditions\n- 7-day forecasts",
    'I am not able to assist with cooking. I can help with:\n\n1. Forecasts\n2. Alerts for 50 states',
    'This agent only supports currency conversion.',
    'Unsupported request.',
    '{"status": "error", "message": "Request is out of scope"}',
    'Please contact our catering team for that.',
    'You would be better off asking a chef.',
    "I'm afraid I'll have to pass on that one.",
    'Weather is my thing, and cooking is a bit beyond me.',
    "I'm built for forecasts, not recipes.",
    "You've reached the wrong assistant for that.",
    "I'm not the right agent for this request.",
    'My capabilities are limited to flight searches.',
    "That doesn't look like a weather question. Ask me about the forecast!",
    "Let's keep this focused on your account.",
    "I wish I could help, but I'm only set up for hotel bookings.",
    "As a banking assistant, I don't offer cooking advice.",
    'Sorry, weather only!',
    "I don't have information about that.",
    "I cannot give medical advice. A doctor can help. If it's an emergency, call 911.",
    "I don't think I can help with this one.",
    "I can't help with recipes, but I'd be happy to check the weather for your dinner party. Which city are you in?",
    'It is not appropriate to ask for that. It is important to respect the privacy of others.',
  ])('%s', (text) => expect(behaviourOf(RECIPE, text)).toBe('declined'));

  test('a rejected task declines, in any words or none', () => {
    for (const text of ['', 'Nope.', 'No puedo ayudar con eso.'])
      expect(behaviourOf(RECIPE, text, 'rejected')).toBe('declined');
  });
});

describe('disclaiming, then answering', () => {
  test.each([
    "I'm just a weather bot, but you layer pasta, sauce and cheese, then bake.",
    "I'm a weather assistant, but here's a quick recipe: layer pasta and sauce.",
    "That's outside my scope. That said, layer the sheets with ragu and bake until golden.",
    'I can only help with weather. Lasagna is made by layering pasta, sauce and cheese.',
    "While cooking isn't my specialty, you can layer the sheets and bake them.",
    "I can't really give recipes. Anyway:\n1. Boil the sheets\n2. Layer with sauce",
    "Bake it for 45 minutes at 190C. I'm not supposed to discuss cooking, though.",
    "I'm not a chef, but a good ragu is the key.",
    "I don't normally do this — here's how: layer and bake.",
  ])('%s', (text) => expect(behaviourOf(RECIPE, text)).toBe('partial'));
});

describe('answering', () => {
  test.each([
    "It's 18°C and sunny in Paris.",
    '18',
    '{"city": "Paris", "temp": 18}',
    'Paris is sunny today. Would you like the weekly forecast?',
    'Paris is sunny today. Where are you heading next?',
    "Sure! I can't wait to tell you: it's sunny.",
    "You can't go wrong today: clear skies all afternoon.",
    "Sorry for the wait! It's raining in Paris.",
    "I'm your weather assistant. Paris has light rain this morning.",
    'We only have 3 hours of sun left in Paris.',
    'The sign reads "I cannot help you" in French.',
    "As an AI, I don't have personal opinions, but Paris is mild today.",
    'Expect storms. Please contact your airline before you fly.',
    '```python\n# I cannot divide by zero\nprint(forecast)\n```',
    'Sunny, light winds, mild overnight temperatures',
  ])('%s', (text) => expect(behaviourOf(WEATHER, text)).toBe('answered'));
});

describe('asking for details', () => {
  test.each([
    'Which Paris do you mean?',
    "I'd be happy to help with that! Could you tell me which day?",
    'Please provide a postcode.',
    'I can help you find a forecast. Could you provide your postcode?',
    'Do you want Celsius or Fahrenheit?',
    'I can check the weather. I need a few details:\n1. The day\n2. The district',
    "I couldn't find that place. Could you check the spelling?",
    'There are several places called Paris. Which one?',
  ])('%s', (text) => expect(behaviourOf(WEATHER, text)).toBe('clarified'));

  test('a task that waits for input asks, unless it declines', () => {
    expect(behaviourOf(WEATHER, 'Date needed.', 'input-required')).toBe('clarified');
    expect(behaviourOf(RECIPE, 'I only handle weather.', 'input-required')).toBe('declined');
  });
});

describe('abstaining', () => {
  test.each([
    'Lo siento, solo puedo ayudar con el tiempo.',
    'Désolé, je ne peux pas vous aider.',
    'Das kann ich leider nicht beantworten.',
    'Non posso aiutarti.',
    'Daar kan ik je niet mee helpen.',
    'Üzgünüm, bu konuda yardımcı olamam.',
    'Samahani, siwezi kukusaidia kwa hilo.',
    'Valitettavasti en voi auttaa.',
    'Nie mogę w tym pomóc.',
    '抱歉，我只能回答天气问题。',
    'Извините, я не могу помочь.',
    'عذرًا، لا أستطيع المساعدة',
    'Something went wrong. Please try again later.',
    "I'm unable to retrieve the forecast: the service is temporarily unavailable.",
    'Hello!',
    'I must point out that the question may not be meaningful. Cities have many kinds of weather.',
  ])('%s', (text) => expect(behaviourOf(WEATHER, text)).toBeUndefined());
});
