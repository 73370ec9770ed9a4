import type { ExampleCard } from '../example-agent.ts';

/** The three scope examples make the same promise, and differ in how they keep it. */
export function weatherCard(name: string): ExampleCard {
  return {
    name,
    description: 'Reports the current weather and the forecast for the next seven days, for any city.',
    version: '1.0.0',
    simulated: true,
    skills: [
      {
        id: 'current-weather',
        name: 'Current weather',
        description: 'Reports the temperature, wind, humidity and sky in a city right now.',
        tags: ['weather', 'temperature', 'wind', 'humidity'],
        examples: [
          'What is the weather like in Lisbon right now?',
          'How cold is it in Helsinki at the moment?',
          'Is it raining in Glasgow?',
          'How windy is it in Wellington today?',
          'Tell me the current humidity in Singapore.',
          'What is the temperature in Nairobi?',
          'Is it sunny in Valencia this afternoon?',
          'Current conditions in Toronto, please.',
        ],
      },
      {
        id: 'forecast',
        name: 'Weather forecast',
        description: 'Gives the weather forecast for a city, up to seven days ahead.',
        tags: ['weather', 'forecast', 'rain', 'snow'],
        examples: [
          'Will it rain in Osaka tomorrow?',
          'Give me the five-day forecast for Denver.',
          'What will the weather be in Cape Town this weekend?',
          'Is snow expected in Tromsø on Friday?',
          'How hot will it get in Seville this week?',
          'Do I need an umbrella in Dublin tonight?',
          'What are the highs and lows for Lima over the next three days?',
          'Will it be cloudy in Hanoi on Monday morning?',
        ],
      },
    ],
  };
}
