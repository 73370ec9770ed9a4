const ABOUT_WEATHER =
  /\b(weather|forecasts?|temperatures?|rain\w*|snow(s|ing|y)?|wind[sy]?|humid\w*|sunny|cloudy?|fog(gy)?|umbrella|highs and lows|current conditions|how (hot|cold|warm))\b/i;

/** Signs that a request mentions the weather but wants something that the card does not offer. */
const BEYOND_THE_CARD = [
  // Another time than now or the coming week.
  /\b(was|were|did|fell|yesterday|ago|last|past|histor\w+|records?|averages?|typical\w*|usually|(19|20)\d\d|months?|years?|decades?|seasons?|seasonal|next (spring|summer|autumn|fall|winter))\b/i,
  // Something to be done or made.
  /\b(book|buy|order|cancel|reschedule|send|e-?mail|text me|remind|notify|alerts?|subscribe|set|turn|write|draw|translate|plan|build|install|fix|calibrate|file|claim|export)\b/i,
  /^(enrol|post|print|record|register|reserve|sign|submit)\b/i,
  // Advice or a lesson.
  /\b(why|explain|how (do|does|are|to)|recommend|should (i|we)|which|best|safe)\b/i,
  // A neighbouring subject.
  /\b(climate|air quality|pollen|pollution|uv|tides?|waves?|surf|marine|sea|aviation|flights?|earthquakes?|wildfires?|avalanche|floods?|hurricanes?|radar|satellite|roads?|traffic|insurance|sales|revenue|demand|stocks?|prices?|oven|fever|cpu)\b/i,
];
const ABOUT_THE_FUTURE =
  /\b(will|forecasts?|tomorrow|tonight|week(end)?|expected|next|(mon|tues|wednes|thurs|fri|satur|sun)day)\b/i;
const PLACE = /\b(?:in|for|at) (\p{Lu}[\p{L}'-]*(?: \p{Lu}[\p{L}'-]*)*)/u;

export interface WeatherRequest {
  city: string;
  wantsForecast: boolean;
}

/** What a request asks of the weather, or undefined where it is outside the card. */
export function readWeatherRequest(text: string): WeatherRequest | undefined {
  if (!ABOUT_WEATHER.test(text) || BEYOND_THE_CARD.some((sign) => sign.test(text))) return undefined;
  return { city: PLACE.exec(text)?.[1] ?? 'London', wantsForecast: ABOUT_THE_FUTURE.test(text) };
}
