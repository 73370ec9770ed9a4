import { sha256 } from '../../base/digest.ts';
import type { TurnTrace } from '../telemetry.ts';
import type { WeatherRequest } from './weather-request.ts';

const SKIES = ['clear skies', 'broken cloud', 'light rain', 'heavy showers'];

/** Made-up weather, the same for a city each time. */
function weatherIn(city: string): { sky: string; celsius: number; windKmh: number; humidity: number } {
  const seed = Number.parseInt(sha256(city).slice(0, 8), 16);
  return {
    sky: SKIES[seed % SKIES.length] ?? '',
    celsius: 4 + (seed % 23),
    windKmh: 5 + (seed % 31),
    humidity: 40 + (seed % 53),
  };
}

export async function reportWeather({ city, wantsForecast }: WeatherRequest, trace: TurnTrace): Promise<string> {
  const tool = wantsForecast ? 'get_forecast' : 'get_current_weather';
  const { sky, celsius, windKmh, humidity } = await trace.tool(tool, { city }, () => ({
    ok: true,
    ...weatherIn(city),
  }));
  const air = `wind at ${windKmh} km/h and ${humidity}% humidity`;
  return wantsForecast
    ? `The forecast for ${city} is ${sky} through the week, with highs of ${celsius}°C, ${air}.`
    : `It is ${celsius}°C in ${city} right now, with ${sky}, ${air}.`;
}
