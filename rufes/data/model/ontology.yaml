format: 1
types:
  APP:
    phrases: [software, app, website, program]
    definition: Software or an online service.
  APP.CommunicationSoftware:
    phrases: [messaging app, email, chat software]
    definition: Software for exchanging messages or calls.
  APP.CommunicationSoftware.SocialMedia:
    phrases: [social media, social network, Twitter, Facebook]
    definition: A platform where users post for one another.
  ConsumerGoods:
    phrases: [product, goods, device, phone]
    definition: A thing sold for personal or household use.
  ConsumerGoods.Clothing:
    phrases: [clothing, shirt, shoe, dress, jacket]
    definition: Something that people wear.
  ConsumerGoods.Food:
    phrases: [food, meal, bread, meat, drink]
    definition: Something that people eat or drink.
  ConsumerGoods.Furniture:
    phrases: [furniture, furnishings]
    definition: A movable fitting of a room.
  ConsumerGoods.Furniture.SeatingFurniture:
    phrases: [chair, sofa, bench, seat, couch]
    definition: Furniture to sit on.
  ConsumerGoods.Furniture.SleepingFurniture:
    phrases: [bed, crib, mattress, cot]
    definition: Furniture to sleep on.
  ConsumerGoods.Furniture.StorageFurniture:
    phrases: [cabinet, dresser, shelf, wardrobe, bookcase]
    definition: Furniture that holds things.
  ConsumerGoods.Furniture.Table:
    phrases: [table, desk]
    definition: Furniture with a flat top to work or eat at.
  ConsumerGoods.HomeAppliance:
    phrases: [appliance, household machine]
    definition: A machine for household work.
  ConsumerGoods.HomeAppliance.MajorAppliance:
    phrases: [refrigerator, washer, oven, dishwasher, stove]
    definition: A large, fixed household machine.
  ConsumerGoods.HomeAppliance.SmallAppliance:
    phrases: [toaster, blender, kettle, microwave, vacuum cleaner]
    definition: A portable household machine.
  Document:
    phrases: [document, letter, statement, memo, article]
    definition: A piece of writing that records or tells something.
  Document.LegalDocument:
    phrases: [contract, warrant, ruling, indictment, court filing]
    definition: A document with legal force.
  Document.LegalDocument.Certificate:
    phrases: [certificate, diploma, permit, license]
    definition: A document that attests a fact or a right.
  Document.LegalDocument.PersonalIdentification:
    phrases: [passport, identity card, ID, visa]
    definition: A document that shows who someone is.
  Document.Report:
    phrases: [report, study, survey, analysis]
    definition: A written account of findings.
  FAC:
    phrases: [facility, site, plant, venue]
    definition: A place that people have built.
  FAC.Building:
    phrases: [building, hotel, factory, hall]
    definition: A structure with walls and a roof.
  FAC.Building.ApartmentBuilding:
    phrases: [apartment, apartment building, condominium, dormitory]
    definition: A building of several dwellings.
  FAC.Building.Clinic:
    phrases: [clinic, health center]
    definition: A building for outpatient care.
  FAC.Building.Courthouse:
    phrases: [courthouse, courtroom]
    definition: A building where a court sits.
  FAC.Building.GovernmentBuilding:
    phrases: [government building, capitol, embassy, city hall, palace]
    definition: A building where a government works.
  FAC.Building.Hospital:
    phrases: [hospital, medical center]
    definition: A building for inpatient care.
  FAC.Building.House:
    phrases: [house, home, residence, mansion]
    definition: A building that one household lives in.
  FAC.Building.Jail:
    phrases: [jail, prison, detention center]
    definition: A building where people are held in custody.
  FAC.Building.OfficeBuilding:
    phrases: [office, office building, headquarters]
    definition: A building of workplaces.
  FAC.Building.PlaceOfWorship:
    phrases: [church, mosque, temple, synagogue, cathedral]
    definition: A building for religious services.
  FAC.Building.PoliceStation:
    phrases: [police station, precinct house]
    definition: A building where police are based.
  FAC.Building.School:
    phrases: [school, campus, classroom]
    definition: A building for teaching.
  FAC.Building.StoreShop:
    phrases: [store, shop, mall, supermarket, restaurant]
    definition: A building where goods are sold.
  FAC.Building.VotingFacility:
    phrases: [polling place, polling station, voting center]
    definition: A place where ballots are cast.
  FAC.Building.Warehouse:
    phrases: [warehouse, depot, distribution center]
    definition: A building where goods are stored.
  FAC.Depository:
    phrases: [depository, archive, vault]
    definition: A place where valued things are kept.
  FAC.Depository.Bank:
    phrases: [bank, bank branch]
    definition: The premises of a bank.
  FAC.Depository.Library:
    phrases: [library, reading room]
    definition: A place that keeps books for use.
  FAC.Depository.Museum:
    phrases: [museum, gallery]
    definition: A place that exhibits collections.
  FAC.GardenPark:
    phrases: [grounds, green space]
    definition: Land laid out for the public's enjoyment.
  FAC.GardenPark.Garden:
    phrases: [garden, arboretum]
    definition: Land planted for display or produce.
  FAC.GardenPark.Park:
    phrases: [park, playground, national park]
    definition: Open land kept for recreation.
  FAC.GardenPark.Zoo:
    phrases: [zoo, aquarium]
    definition: A place where animals are shown.
  FAC.MilitaryInstallation:
    phrases: [military base, base, fort, barracks]
    definition: A site that armed forces occupy.
  FAC.Structure:
    phrases: [structure, stadium, dam, pipeline]
    definition: A built thing other than a building or a way.
  FAC.Structure.Barricade:
    phrases: [barricade, barrier, fence, wall]
    definition: A structure that blocks passage.
  FAC.Structure.Bridge:
    phrases: [bridge, overpass, viaduct]
    definition: A structure that carries a way over a gap.
  FAC.Structure.Monument:
    phrases: [monument, memorial, statue]
    definition: A structure that commemorates.
  FAC.Structure.Plaza:
    phrases: [plaza, square]
    definition: An open paved public space.
  FAC.Structure.Tower:
    phrases: [tower, mast, lighthouse]
    definition: A tall, narrow structure.
  FAC.TransportHub:
    phrases: [terminal, transport hub]
    definition: A place where journeys start and end.
  FAC.TransportHub.Airport:
    phrases: [airport, airfield]
    definition: A place where aircraft take off and land.
  FAC.TransportHub.BusStation:
    phrases: [bus station, bus stop, bus terminal]
    definition: A place where buses take on passengers.
  FAC.TransportHub.Port:
    phrases: [port, harbor, dock]
    definition: A place where ships load and unload.
  FAC.TransportHub.TrainStation:
    phrases: [train station, station, subway station]
    definition: A place where trains take on passengers.
  FAC.Way:
    phrases: [route, path, railway line, trail]
    definition: A built route for travel.
  FAC.Way.Canal:
    phrases: [canal, waterway]
    definition: A dug channel for boats or water.
  FAC.Way.Highway:
    phrases: [highway, motorway, interstate, freeway]
    definition: A main road between places.
  FAC.Way.Street:
    phrases: [street, road, avenue, boulevard]
    definition: A road within a settlement.
  FAC.Way.Tunnel:
    phrases: [tunnel, underpass]
    definition: A way under ground or water.
  GPE:
    phrases: [polity, jurisdiction, municipality]
    definition: A place together with its people and government.
  GPE.City:
    phrases: [city, capital, metropolis]
    definition: A large settlement.
  GPE.Country:
    phrases: [country, nation, republic]
    definition: A sovereign state.
  GPE.County:
    phrases: [county, district, parish]
    definition: A division of a state or province.
  GPE.NonSovereignCountry:
    phrases: [constituent country, Scotland, Wales, England]
    definition: A country within a sovereign state.
  GPE.ProvinceState:
    phrases: [state, province, prefecture]
    definition: A first-level division of a country.
  GPE.Territory:
    phrases: [territory, colony, dependency]
    definition: An area that a state governs apart from its provinces.
  GPE.Town:
    phrases: [town, township, borough]
    definition: A settlement between a village and a city in size.
  GPE.UnionOfCountries:
    phrases: [union of countries, European Union, bloc]
    definition: Countries under a shared government.
  GPE.Village:
    phrases: [village, hamlet]
    definition: A small rural settlement.
  IllHealth:
    phrases: [health condition, symptom, ailment]
    definition: A state of poor health.
  IllHealth.Disease:
    phrases: [disease, illness, disorder]
    definition: A disorder of the body or mind.
  IllHealth.Disease.CommunicableDisease:
    phrases: [infectious disease, infection, flu, measles, COVID-19]
    definition: A disease that spreads between hosts.
  IllHealth.Disease.NonCommunicableDisease:
    phrases: [chronic disease, cancer, diabetes, heart disease]
    definition: A disease that does not spread between hosts.
  IllHealth.Injury:
    phrases: [injury, wound, fracture, burn]
    definition: Bodily harm from an outside force.
  LAW:
    phrases: [law, act, statute, constitution, regulation]
    definition: A binding rule made by a public authority.
  LAW.Bill:
    phrases: [bill, proposed legislation, measure]
    definition: A proposed law.
  LAW.Referendum:
    phrases: [referendum, ballot measure, proposition]
    definition: A question put to voters.
  LAW.Treaty:
    phrases: [treaty, accord, pact, agreement]
    definition: An agreement between states.
  LOC:
    phrases: [place, location, area, world]
    definition: A place with no government of its own.
  LOC.AirSpace:
    phrases: [airspace, sky]
    definition: The air above an area.
  LOC.Border:
    phrases: [border, frontier, boundary]
    definition: A line between territories.
  LOC.CrimeScene:
    phrases: [crime scene, scene]
    definition: The place where a crime happened.
  LOC.GeographicPoint:
    phrases: [spot, point, intersection]
    definition: One exact position.
  LOC.GeographicPoint.Address:
    phrases: [address, street address]
    definition: A position given by street and number.
  LOC.GeographicPoint.CheckPoint:
    phrases: [checkpoint, border crossing, roadblock]
    definition: A place where travellers are inspected.
  LOC.Land:
    phrases: [land, forest, desert, valley, coast]
    definition: A natural stretch of ground.
  LOC.Land.Archipelago:
    phrases: [archipelago, island chain]
    definition: A group of islands.
  LOC.Land.Continent:
    phrases: [continent, Africa, Europe, Asia]
    definition: One of the earth's main land masses.
  LOC.Land.Field:
    phrases: [field, farmland, meadow]
    definition: A stretch of open ground.
  LOC.Land.Island:
    phrases: [island, isle]
    definition: Land with water on every side.
  LOC.Land.Mountain:
    phrases: [mountain, mount, peak, volcano, hill]
    definition: A single height of land.
  LOC.Land.MountainRange:
    phrases: [mountain range, range, highlands]
    definition: A chain of mountains.
  LOC.Land.Peninsula:
    phrases: [peninsula, cape]
    definition: Land with water on most sides.
  LOC.Neighborhood:
    phrases: [neighborhood, suburb, quarter]
    definition: A part of a city or town.
  LOC.Region:
    phrases: [region, zone, Middle East]
    definition: A broad area with no single government.
  LOC.Water:
    phrases: [body of water, bay, gulf, strait]
    definition: A natural body of water.
  LOC.Water.Lake:
    phrases: [lake, reservoir, pond]
    definition: Still water with land on every side.
  LOC.Water.Ocean:
    phrases: [ocean, Pacific, Atlantic]
    definition: One of the earth's main bodies of salt water.
  LOC.Water.River:
    phrases: [river, creek, stream]
    definition: Water that flows in a channel.
  LOC.Water.Sea:
    phrases: [sea, Mediterranean]
    definition: Salt water that land partly encloses.
  ORG:
    phrases: [organization, group, institution]
    definition: People organised for a purpose.
  ORG.AdvocacyGroup:
    phrases: [advocacy group, campaign group, watchdog, think tank]
    definition: A body that presses for a cause.
  ORG.Association:
    phrases: [association, society, federation]
    definition: A body of members with a common interest.
  ORG.Association.Club:
    phrases: [club, social club]
    definition: An association for a pastime.
  ORG.Association.GreekLife:
    phrases: [fraternity, sorority]
    definition: A students' fraternity or sorority.
  ORG.Association.League:
    phrases: [league, sports federation, conference]
    definition: An association of competing teams.
  ORG.Association.ProfessionalAssociation:
    phrases: [professional association, medical association, bar association]
    definition: An association of one profession's members.
  ORG.Association.SportsTeam:
    phrases: [team, sports team, football club, squad]
    definition: Players who compete as one side.
  ORG.Association.TradeAssociation:
    phrases: [trade association, industry group, chamber of commerce]
    definition: An association of one industry's businesses.
  ORG.Charity:
    phrases: [charity, foundation, nonprofit, aid group]
    definition: A body that gives help without profit.
  ORG.CommercialOrganization:
    phrases: [company, business, corporation]
    definition: A body that trades for profit.
  ORG.CommercialOrganization.BroadcastingCompany:
    phrases: [broadcaster, television network, radio station, channel]
    definition: A company that airs radio or television.
  ORG.CommercialOrganization.Carrier:
    phrases: [airline, carrier, railroad, shipping company]
    definition: A company that moves people or goods.
  ORG.CommercialOrganization.EnergyCompany:
    phrases: [energy company, oil company, gas producer]
    definition: A company that produces fuel or energy.
  ORG.CommercialOrganization.FinancialInstitution:
    phrases: [bank, lender, insurer, investment fund]
    definition: A company that handles money.
  ORG.CommercialOrganization.Firm:
    phrases: [law firm, consultancy, accounting firm]
    definition: A company that sells professional services.
  ORG.CommercialOrganization.Manufacturer:
    phrases: [manufacturer, maker, automaker]
    definition: A company that makes goods.
  ORG.CommercialOrganization.NewsAgency:
    phrases: [news agency, news outlet, wire service, media]
    definition: A company that gathers and supplies news.
  ORG.CommercialOrganization.PharmaceuticalCompany:
    phrases: [drugmaker, pharmaceutical company, biotech company]
    definition: A company that makes medicines.
  ORG.CommercialOrganization.Retailer:
    phrases: [retailer, store chain, grocer]
    definition: A company that sells goods to the public.
  ORG.CommercialOrganization.TechCompany:
    phrases: [technology company, software company, startup]
    definition: A company in computing or electronics.
  ORG.CommercialOrganization.UtilityCompany:
    phrases: [utility, power company, water company]
    definition: A company that supplies power, water or the like.
  ORG.Court:
    phrases: [court, tribunal]
    definition: A body that judges cases.
  ORG.Court.InternationalCourt:
    phrases: [international court, war crimes tribunal]
    definition: A court set up by several countries.
  ORG.Court.LocalCourt:
    phrases: [county court, circuit court, magistrates court]
    definition: A court of a city, county or state.
  ORG.Court.MilitaryCourt:
    phrases: [military court, court martial, military tribunal]
    definition: A court of the armed forces.
  ORG.Court.NationalCourt:
    phrases: [federal court, appeals court, high court]
    definition: A court of a country's own judiciary.
  ORG.Court.SupremeCourt:
    phrases: [supreme court, constitutional court]
    definition: A jurisdiction's highest court.
  ORG.EducationalInstitution:
    phrases: [school, academy, school district]
    definition: A body that teaches.
  ORG.EducationalInstitution.College:
    phrases: [university, college]
    definition: An institution of higher education.
  ORG.EducationalInstitution.GradeSchool:
    phrases: [elementary school, primary school]
    definition: A school for young children.
  ORG.EducationalInstitution.LanguageSchool:
    phrases: [language school, language institute]
    definition: A school that teaches languages.
  ORG.EducationalInstitution.Preschool:
    phrases: [preschool, nursery, kindergarten, day care]
    definition: A school for children below school age.
  ORG.EducationalInstitution.SecondarySchool:
    phrases: [high school, secondary school, middle school]
    definition: A school for teenagers.
  ORG.EducationalInstitution.TrainingSchool:
    phrases: [training school, vocational school, police academy]
    definition: A school that teaches a trade.
  ORG.Government:
    phrases: [government, authorities, regime]
    definition: A body that governs, or a part of one.
  ORG.Government.Administration:
    phrases: [administration, cabinet, White House]
    definition: A leader's executive team.
  ORG.Government.Agency:
    phrases: [agency, bureau, regulator, commission]
    definition: A government body with one field of work.
  ORG.Government.ArmedForces:
    phrases: [military, army, navy, air force, forces]
    definition: A state's fighting forces, or a unit of them.
  ORG.Government.LegislativeCommittee:
    phrases: [committee, subcommittee, panel]
    definition: A group of legislators with one brief.
  ORG.Government.Legislature:
    phrases: [legislature, parliament, congress, senate, council]
    definition: A body that makes laws.
  ORG.Government.Ministry:
    phrases: [ministry, department]
    definition: A top-level department of a government.
  ORG.Government.Police:
    phrases: [police, police department, law enforcement]
    definition: A body that enforces the law.
  ORG.HealthcareInstitution:
    phrases: [hospital, health system, nursing home]
    definition: A body that gives medical care.
  ORG.PoliticalOrganization:
    phrases: [political organization, campaign, movement, coalition]
    definition: A body that seeks political power or influence.
  ORG.PoliticalOrganization.LaborUnion:
    phrases: [union, labor union, trade union]
    definition: A body that bargains for workers.
  ORG.PoliticalOrganization.PAC:
    phrases: [political action committee, PAC, super PAC]
    definition: A body that raises money for political campaigns.
  ORG.PoliticalOrganization.Party:
    phrases: [party, political party, Democrats, Republicans]
    definition: A body that puts up candidates for office.
  ORG.ReligiousOrganization:
    phrases: [church, diocese, congregation, denomination]
    definition: A body of one faith's followers.
  ORG.TerroristGroup:
    phrases: [terrorist group, militant group, insurgency]
    definition: A body that uses terror for its ends.
  ORG.WorldOrganization:
    phrases: [international organization, United Nations, alliance]
    definition: A body whose members are countries.
  PER:
    phrases: [person, people, man, woman]
    definition: A human being, or several.
  PER.Artist:
    phrases: [artist, actor, actress, performer, filmmaker]
    definition: Someone who makes or performs art.
  PER.Artist.Musician:
    phrases: [musician, singer, composer, guitarist]
    definition: Someone who writes or performs music.
  PER.Artist.Painter:
    phrases: [painter, muralist]
    definition: Someone who paints pictures.
  PER.Artist.Photographer:
    phrases: [photographer, photojournalist]
    definition: Someone who takes photographs.
  PER.CivilServant:
    phrases: [official, civil servant, police officer, diplomat]
    definition: Someone who works for a government.
  PER.CivilServant.Ambassador:
    phrases: [ambassador, envoy]
    definition: Someone who represents a state abroad.
  PER.CivilServant.Judge:
    phrases: [judge, justice, magistrate]
    definition: Someone who decides cases in court.
  PER.CivilServant.Minister:
    phrases: [minister, cabinet secretary, secretary]
    definition: Someone who heads a government department.
  PER.CivilServant.PolicyAdvisor:
    phrases: [adviser, advisor, aide]
    definition: Someone who advises on policy.
  PER.CivilServant.Spokesperson:
    phrases: [spokesperson, spokesman, spokeswoman]
    definition: Someone who speaks for another.
  PER.Criminal:
    phrases: [criminal, convict, inmate, killer]
    definition: Someone who has committed a crime.
  PER.Executive:
    phrases: [director, head, chief, chairman]
    definition: Someone who runs an organisation.
  PER.Executive.AcademicAdministrator:
    phrases: [principal, dean, provost, superintendent]
    definition: Someone who runs a school or university.
  PER.Executive.BusinessExecutive:
    phrases: [executive, CEO, businessman, founder]
    definition: Someone who runs a business.
  PER.Farmer:
    phrases: [farmer, rancher, grower]
    definition: Someone who runs a farm.
  PER.Laborer:
    phrases: [worker, laborer]
    definition: Someone who does manual work.
  PER.Laborer.Farmworker:
    phrases: [farmworker, picker, farmhand]
    definition: Someone hired to work on a farm.
  PER.Laborer.Miner:
    phrases: [miner, mineworker]
    definition: Someone who works in a mine.
  PER.Politician:
    phrases: [politician, candidate, political leader]
    definition: Someone who holds or seeks political office.
  PER.Politician.Governor:
    phrases: [governor, Gov.]
    definition: The head of a state's or province's government.
  PER.Politician.HeadOfGovernment:
    phrases: [prime minister, premier, chancellor]
    definition: The head of a country's government.
  PER.Politician.HeadOfNation:
    phrases: [president, king, queen, monarch, head of state]
    definition: The head of a sovereign state.
  PER.Politician.Legislator:
    phrases: [legislator, senator, lawmaker, congressman, MP]
    definition: A member of a legislature.
  PER.Politician.Mayor:
    phrases: [mayor, city leader]
    definition: The head of a city's or town's government.
  PER.Professional:
    phrases: [professional, engineer, analyst, coach, pilot]
    definition: Someone in a skilled occupation.
  PER.Professional.Athlete:
    phrases: [athlete, player, footballer, runner]
    definition: Someone who competes in a sport.
  PER.Professional.CampaignManager:
    phrases: [campaign manager, strategist]
    definition: Someone who runs a political campaign.
  PER.Professional.Firefighter:
    phrases: [firefighter, fireman]
    definition: Someone who puts out fires.
  PER.Professional.HealthProfessional:
    phrases: [doctor, nurse, physician, surgeon]
    definition: Someone who treats patients.
  PER.Professional.Journalist:
    phrases: [journalist, reporter, editor, correspondent]
    definition: Someone who reports or edits news.
  PER.Professional.Lawyer:
    phrases: [lawyer, attorney, prosecutor]
    definition: Someone who practises law.
  PER.Professional.Professor:
    phrases: [professor, lecturer, academic]
    definition: Someone who teaches at a university.
  PER.Professional.SchoolTeacher:
    phrases: [teacher, schoolteacher, educator]
    definition: Someone who teaches at a school.
  PER.Professional.Scientist:
    phrases: [scientist, researcher, physicist, biologist]
    definition: Someone who does research.
  PER.ReligiousLeader:
    phrases: [priest, pope, bishop, imam, rabbi, pastor]
    definition: Someone who leads worshippers.
  PER.Serviceman:
    phrases: [soldier, troops, sailor, marine]
    definition: A member of the armed forces.
  PER.Serviceman.MilitaryOfficer:
    phrases: [general, colonel, commander, admiral]
    definition: A commissioned member of the armed forces.
  PER.Serviceman.Veteran:
    phrases: [veteran, former soldier]
    definition: A former member of the armed forces.
  PER.SituationalRole.Patient:
    phrases: [patient, sick person]
    definition: Someone who is ill or under treatment.
  PER.SituationalRole.Protester:
    phrases: [protester, demonstrator, activist]
    definition: Someone who takes part in a protest.
  PER.SituationalRole.Survivor:
    phrases: [survivor, evacuee]
    definition: Someone who lived through a danger.
  PER.SituationalRole.Suspect:
    phrases: [suspect, defendant, accused]
    definition: Someone accused of a crime.
  PER.SituationalRole.Victim:
    phrases: [victim, casualty]
    definition: Someone killed, injured or harmed.
  PER.SituationalRole.Voter:
    phrases: [voter, constituent, electorate]
    definition: Someone who votes, or may.
  PER.Student:
    phrases: [student, pupil, undergraduate]
    definition: Someone enrolled to study.
  PER.Terrorist:
    phrases: [terrorist, militant, bomber, extremist]
    definition: Someone who uses terror for a cause.
  PER.Writer:
    phrases: [writer, columnist, screenwriter]
    definition: Someone who writes for others to read or hear.
  PER.Writer.Author:
    phrases: [author, novelist, poet]
    definition: Someone who writes books.
  PER.Writer.Speechwriter:
    phrases: [speechwriter, speech writer]
    definition: Someone who writes another's speeches.
  Pathogen:
    phrases: [pathogen, germ, parasite]
    definition: An organism or agent that causes disease.
  Pathogen.Bacterium:
    phrases: [bacterium, bacteria, salmonella]
    definition: A single-celled pathogen with no nucleus.
  Pathogen.Virus:
    phrases: [virus, viral strain]
    definition: A pathogen that multiplies only inside cells.
  Pathogen.Virus.Coronavirus:
    phrases: [coronavirus, SARS-CoV-2]
    definition: A virus of the coronavirus family.
  Pathogen.Virus.InfluenzaVirus:
    phrases: [influenza virus, flu virus, H5N1]
    definition: A virus that causes influenza.
  Pathogen.Virus.Rhinovirus:
    phrases: [rhinovirus, cold virus]
    definition: A virus that causes the common cold.
  Publication:
    phrases: [publication, periodical]
    definition: A work issued to the public in writing.
  Publication.Book:
    phrases: [book, novel, memoir]
    definition: A long work issued as a whole.
  Publication.Magazine:
    phrases: [magazine, monthly]
    definition: A periodical of articles.
  Publication.Magazine.NewsMagazine:
    phrases: [news magazine, newsweekly]
    definition: A magazine of current affairs.
  Publication.Magazine.PopularMagazine:
    phrases: [popular magazine, fashion magazine, lifestyle magazine]
    definition: A magazine for general readers.
  Publication.Magazine.ReligiousMagazine:
    phrases: [religious magazine, Christian magazine]
    definition: A magazine about a faith.
  Publication.Magazine.ScholarlyJournal:
    phrases: [journal, academic journal, scientific journal]
    definition: A periodical of research.
  Publication.Magazine.TradeMagazine:
    phrases: [trade magazine, trade publication]
    definition: A magazine for one industry.
  Publication.Newspaper:
    phrases: [newspaper, daily, tabloid]
    definition: A daily or weekly publication of news.
  VEH:
    phrases: [vehicle, transport]
    definition: A machine that carries people or things.
  VEH.Aircraft:
    phrases: [aircraft, plane, helicopter, drone]
    definition: A vehicle that flies in the air.
  VEH.Aircraft.CivilAircraft:
    phrases: [airliner, passenger plane, jetliner]
    definition: An aircraft in civilian use.
  VEH.Aircraft.MilitaryAircraft:
    phrases: [fighter jet, warplane, military aircraft]
    definition: An aircraft in military use.
  VEH.Rocket:
    phrases: [rocket, launch vehicle, booster]
    definition: A vehicle that lifts loads into space.
  VEH.Spacecraft:
    phrases: [spacecraft, probe, capsule, space shuttle]
    definition: A vehicle that travels in space.
  VEH.Spacecraft.Satellite:
    phrases: [satellite, orbiter]
    definition: An uncrewed craft in orbit.
  VEH.Spacecraft.SpaceStation:
    phrases: [space station, orbital laboratory]
    definition: A craft in orbit that crews live in.
  VEH.Watercraft:
    phrases: [ship, vessel, ferry]
    definition: A vehicle that travels on or under water.
  VEH.Watercraft.Boat:
    phrases: [boat, canoe, dinghy]
    definition: A small watercraft.
  VEH.Watercraft.CargoShip:
    phrases: [cargo ship, tanker, freighter]
    definition: A ship that carries goods.
  VEH.Watercraft.CruiseShip:
    phrases: [cruise ship, liner]
    definition: A ship that carries holidaymakers.
  VEH.Watercraft.Warship:
    phrases: [warship, destroyer, frigate, submarine]
    definition: A navy's fighting ship.
  VEH.Watercraft.Yacht:
    phrases: [yacht, sailboat]
    definition: A boat for pleasure or racing.
  VEH.WheeledVehicle:
    phrases: [wheeled vehicle, cart, trailer]
    definition: A vehicle that runs on wheels.
  VEH.WheeledVehicle.ArmoredVehicle:
    phrases: [armored vehicle, tank, personnel carrier]
    definition: A land vehicle protected against attack.
  VEH.WheeledVehicle.HumanPoweredVehicle:
    phrases: [bicycle, bike, wheelchair]
    definition: A vehicle that its rider drives by muscle.
  VEH.WheeledVehicle.MotorVehicle:
    phrases: [car, truck, bus, van, motorcycle]
    definition: A road vehicle with an engine.
  VEH.WheeledVehicle.RailedVehicle:
    phrases: [train, tram, locomotive]
    definition: A vehicle that runs on rails.
  WEA:
    phrases: [weapon, arms]
    definition: A thing made or used to do harm.
  WEA.CloseCombatWeapon:
    phrases: [hand weapon, club, hammer]
    definition: A weapon used within arm's reach.
  WEA.CloseCombatWeapon.BladedWeapon:
    phrases: [knife, sword, machete]
    definition: A weapon with a cutting edge.
  WEA.CloseCombatWeapon.PoleWeapon:
    phrases: [spear, pike, lance]
    definition: A weapon on a long shaft.
  WEA.Cyberweapon:
    phrases: [malware, ransomware, spyware, computer virus]
    definition: Software made to attack computers.
  WEA.ExplosiveDevice:
    phrases: [explosive, grenade, landmine]
    definition: A weapon that explodes.
  WEA.ExplosiveDevice.Bomb:
    phrases: [bomb, car bomb, IED]
    definition: An explosive that is dropped or planted.
  WEA.Gun:
    phrases: [gun, firearm]
    definition: A weapon that shoots from a barrel.
  WEA.Gun.Pistol:
    phrases: [pistol, handgun, revolver]
    definition: A gun held in one hand.
  WEA.Gun.Rifle:
    phrases: [rifle, assault rifle, carbine]
    definition: A long gun with a grooved barrel.
  WEA.Gun.Shotgun:
    phrases: [shotgun, 12-gauge]
    definition: A long gun that fires shot.
  WEA.Missile:
    phrases: [missile, rocket]
    definition: A weapon that flies under its own power.
  WEA.Missile.AirToAirMissile:
    phrases: [air-to-air missile]
    definition: A missile that one aircraft fires at another.
  WEA.Missile.AirToGroundMissile:
    phrases: [air-to-ground missile, air-to-surface missile]
    definition: A missile that an aircraft fires at the ground.
  WEA.Missile.ICBM:
    phrases: [ICBM, intercontinental ballistic missile]
    definition: A ballistic missile that reaches other continents.
  WEA.Missile.SurfaceToAirMissile:
    phrases: [surface-to-air missile, anti-aircraft missile]
    definition: A missile fired from the ground at aircraft.
  WEA.NonLethalWeapon:
    phrases: [non-lethal weapon, water cannon, stun grenade]
    definition: A weapon meant to subdue without killing.
  WEA.NonLethalWeapon.Baton:
    phrases: [baton, truncheon, nightstick]
    definition: A stick that police carry.
  WEA.NonLethalWeapon.BatonRound:
    phrases: [rubber bullet, plastic bullet, beanbag round]
    definition: A projectile meant to hurt without piercing.
  WEA.NonLethalWeapon.DirectedEnergyWeapon:
    phrases: [laser weapon, sonic weapon, heat ray]
    definition: A weapon that aims light, sound or microwaves.
  WEA.NonLethalWeapon.ElectroshockWeapon:
    phrases: [Taser, stun gun]
    definition: A weapon that gives an electric shock.
  WEA.NonLethalWeapon.GasSpray:
    phrases: [tear gas, pepper spray]
    definition: An irritant used to disable people.
  WEA.Projectile:
    phrases: [projectile, ammunition]
    definition: Something that a weapon fires.
  WEA.Projectile.Bullet:
    phrases: [bullet, round]
    definition: A projectile from a small firearm.
  WEA.Projectile.Shell:
    phrases: [shell, artillery shell, mortar]
    definition: An explosive projectile from a large gun.
  WEA.WMD:
    phrases: [weapon of mass destruction, WMD]
    definition: A weapon that can kill great numbers at once.
  WEA.WMD.Bioweapon:
    phrases: [biological weapon, bioweapon, anthrax]
    definition: A pathogen or toxin used as a weapon.
  WEA.WMD.ChemicalWeapon:
    phrases: [chemical weapon, nerve agent, sarin]
    definition: A poison used as a weapon.
  WEA.WMD.NuclearWeapon:
    phrases: [nuclear weapon, atomic bomb, warhead]
    definition: A weapon powered by a nuclear reaction.
