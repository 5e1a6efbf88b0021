// Words that public data feeds use as keys, without accents. None of them is also an English word.
const BY_LANGUAGE = {
  German: `anzahl bereich bezeichnung bezirk breite bundesland einheit einzugsgebiet fluss gebiet gemeinde gewaesser
    hoehe kennung kreis laenge landkreis luftdruck meldung messstelle messung messwert niederschlag nummer pegel richtung
    standort strasse strecke temperatur uhrzeit verwaltungsbereich verwaltungsbereiche wasserstand wert zeit zeitpunkt zeitstempel`,
  French: `adresse annee chaussee comptage compteur cours departement donnees eau fermeture hauteur heure jour libelle
    mesure methode niveau nombre ouverture resultat statut unite valeur ville vitesse`,
  Dutch: `eenheid grootheid hoogte locatie meetpunt meetwaarde naam omschrijving snelheid tijdstip waarde waterstand`,
  Spanish: `calle ciudad descripcion direccion estacion estado fecha intensidad municipio ocupacion provincia unidad velocidad`,
  Portuguese: `bacia cidade estacao quantidade`,
  Italian: `comune descrizione misura regione stazione valore`,
  Polish: `godzina miasto nazwa pomiar pomiaru powiat rzeka stacja stacji wartosc wojewodztwo`,
  Scandinavian: `enhet fylke kommun kommune maalestasjon namn navn tidspunkt vannstand varde verdi`,
  Finnish: `aika arvo asema kunta nimi paikka suure yksikko`,
}

export const LANGUAGE_OF: ReadonlyMap<string, string> = new Map(
  Object.entries(BY_LANGUAGE).flatMap(([language, words]) =>
    words.split(/\s+/).map((word) => [word, language] as const),
  ),
)
