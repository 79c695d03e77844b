/**
 * The made-up leaderboard names in the reader's language. The lists are in the order of games/players/names.py.
 *
 * They are not in the message catalogues, because an adjective has to agree with its animal. An animal is followed by
 * its gender unless it is masculine. In French and Spanish an adjective is followed by its feminine, if that differs.
 */

const GERMAN = {
  adjectives: `Goldbraun Kühn Tapfer Strahlend Flott Ruhig Fröhlich Schlau Gemütlich Neugierig Elegant Wagemutig Eifrig
    Fair Frostig Galant Sanft Golden Froh Robust Herzlich Lustig Aufgeweckt Freundlich Lebhaft Glücklich Gelassen Munter
    Flink Nobl Geduldig Mutig Still Silbern Schneeweiß Rüstig Standhaft Sonnig Schnell Weis`,
  animals: `Dachs Bär Beluga Bison Karibu/n Meise/f Kranich Adler Eiderente/f Hermelin/n Falke Fuchs Gans/f Äsche/f
    Heilbutt Hase Reiher Husky Turmfalke Luchs Murmeltier/n Marder Elch Moschusochse Narwal Orca Otter Eule/f Pfeifhase
    Regenpfeifer Schneehuhn/n Papageitaucher Rabe Lachs Strandläufer Robbe/f Schwan Seeschwalbe/f Walross/n Wolf`,
};
const FRENCH = {
  adjectives: `ambré/ambrée hardi/hardie brave brillant/brillante alerte calme enjoué/enjouée malin/maligne paisible
    curieux/curieuse élégant/élégante audacieux/audacieuse enthousiaste loyal/loyale polaire vaillant/vaillante doux/douce
    doré/dorée heureux/heureuse robuste cordial/cordiale jovial/joviale vigilant/vigilante aimable vif/vive
    chanceux/chanceuse serein/sereine joyeux/joyeuse agile noble patient/patiente courageux/courageuse discret/discrète
    argenté/argentée blanc/blanche fringant/fringante fidèle radieux/radieuse rapide sage`,
  animals: `Blaireau Ours Béluga Bison Caribou Mésange/f Grue/f Aigle Eider Hermine/f Faucon Renard Oie/f Truite/f Flétan
    Lièvre Héron Husky Crécerelle/f Lynx Marmotte/f Martre/f Élan Bœuf Narval Orque/f Loutre/f Hibou Pika Pluvier
    Lagopède Macareux Corbeau Saumon Bécasseau Phoque Cygne Sterne/f Morse Loup`,
};
const SPANISH = {
  adjectives: `ámbar audaz valiente brillante enérgico/enérgica tranquilo/tranquila alegre listo/lista apacible
    curioso/curiosa elegante atrevido/atrevida entusiasta justo/justa polar galante gentil dorado/dorada feliz
    robusto/robusta cordial jovial sagaz amable vivaz afortunado/afortunada sereno/serena risueño/risueña ágil noble
    paciente intrépido/intrépida silencioso/silenciosa plateado/plateada nevado/nevada activo/activa firme radiante veloz
    sabio/sabia`,
  animals: `Tejón Oso Beluga/f Bisonte Caribú Carbonero Grulla/f Águila/f Eider Armiño Halcón Zorrito Ánsar Tímalo Fletán
    Liebre/f Garza/f Husky Cernícalo Lince Marmota/f Marta/f Alce Almizclero Narval Orca/f Nutria/f Búho Pika/f Chorlito
    Perdiz/f Frailecillo Cuervo Salmón Correlimos Foquita/f Cisne Charrán Morsa/f Lobo`,
};

/** @type {Record<string, typeof GERMAN | undefined>} */
const WORDS = { de: GERMAN, fr: FRENCH, es: SPANISH };
/** @type {Record<string, string>} */
const GERMAN_ENDINGS = { m: "er", f: "e", n: "es" };

/**
 * A language with no word lists gets the English name.
 * @param {{name: string, name_parts: number[] | null}} player
 * @param {string} language
 */
export function translateName({ name, name_parts: parts }, language) {
  const words = WORDS[language];
  if (!words || !parts) return name;
  const [adjective, feminine = adjective] = words.adjectives.split(/\s+/)[parts[0]].split("/");
  const [animal, gender = "m"] = words.animals.split(/\s+/)[parts[1]].split("/");
  if (language === "de") return `${adjective}${GERMAN_ENDINGS[gender]} ${animal} ${parts[2]}`;
  return `${animal} ${gender === "f" ? feminine : adjective} ${parts[2]}`;
}
