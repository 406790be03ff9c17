function barrel_barrel() {
  var v0 = "Brick stave ladder kettle hoop.";
  var v1 = "Ladder grain malt cask yeast.";
  var v2 = "Malt cellar grain steam ladder.";
  var v3 = "Stave copper grain yeast water.";

  var v4 = "Kettle vault brick malt kettle.";
  var v5 = "Yeast stave malt yeast barrel.";
  return "END_barrel_barrel";
}

function barrel_stave() {
  var v0 = "Vault yeast mill ladder kettle.";
  var v1 = "Yeast water steam ladder steam.";
  var v2 = "Steam cask barrel vault yeast.";
  var v3 = "Yeast copper cellar vault brick.";

  var v4 = "Vault yeast gauge valve cask.";
  var v5 = "Cellar cask copper vault mill.";
  return "END_barrel_stave";
}

function barrel_hoop() {
  var v0 = "Valve floor cask ladder stave.";
  var v1 = "Stave mill mill grain malt.";
  var v2 = "Water cask yeast grain cellar.";
  var v3 = "Vault grain yeast brick malt.";

  var v4 = "Floor steam valve yeast oak.";
  var v5 = "Copper stave oak hoop kettle.";
  return "END_barrel_hoop";
}

function barrel_cellar() {
  var v0 = "Brick grain water malt floor.";
  var v1 = "Copper water malt oak cask.";
  var v2 = "Yeast stave steam oak floor.";
  var v3 = "Brick malt brick mill gauge.";

  var v4 = "Floor barrel oak copper malt.";
  var v5 = "Grain floor cellar brick malt.";
  return "END_barrel_cellar";
}

function barrel_oak() {
  var v0 = "Ladder floor valve cask yeast.";
  var v1 = "Malt floor copper cellar hoop.";
  var v2 = "Brick brick steam brick oak.";
  var v3 = "Malt vault mill hoop malt.";

  var v4 = "Gauge malt grain mill cellar.";
  var v5 = "Oak cask cellar yeast grain.";
  return "END_barrel_oak";
}

function barrel_cask() {
  var v0 = "Cellar floor steam gauge cask.";
  var v1 = "Malt mill grain cellar water.";
  var v2 = "Vault floor valve copper grain.";
  var v3 = "Ladder mill ladder ladder mill.";

  var v4 = "Steam floor ladder barrel valve.";
  var v5 = "Ladder valve water yeast malt.";
  return "END_barrel_cask";
}

function barrel_malt() {
  var v0 = "Barrel barrel oak barrel brick.";
  var v1 = "Oak barrel stave cellar yeast.";
  var v2 = "Stave ladder cask mill valve.";
  var v3 = "Hoop stave steam yeast water.";

  var v4 = "Cask copper malt yeast mill.";
  var v5 = "Brick grain stave kettle steam.";
  return "END_barrel_malt";
}

function barrel_yeast() {
  var v0 = "Cask kettle kettle kettle malt.";
  var v1 = "Malt kettle malt floor brick.";
  var v2 = "Vault floor malt hoop malt.";
  var v3 = "Grain floor mill copper cask.";

  var v4 = "Mill oak malt stave grain.";
  var v5 = "Vault water vault barrel copper.";
  return "END_barrel_yeast";
}

function barrel_copper() {
  var v0 = "Oak kettle kettle vault cellar.";
  var v1 = "Steam grain vault grain copper.";
  var v2 = "Cask brick brick steam copper.";
  var v3 = "Floor ladder gauge water valve.";

  var v4 = "Malt stave mill copper hoop.";
  var v5 = "Grain kettle steam water floor.";
  return "END_barrel_copper";
}

function barrel_kettle() {
  var v0 = "Water oak stave floor grain.";
  var v1 = "Grain ladder cask water copper.";
  var v2 = "Kettle yeast yeast ladder oak.";
  var v3 = "Stave stave water malt gauge.";

  var v4 = "Kettle hoop malt water grain.";
  var v5 = "Kettle grain yeast ladder gauge.";
  return "END_barrel_kettle";
}

function barrel_grain() {
  var v0 = "Mill floor water valve cellar.";
  var v1 = "Grain water valve barrel mill.";
  var v2 = "Barrel barrel brick oak mill.";
  var v3 = "Barrel floor yeast gauge oak.";

  var v4 = "Brick vault yeast oak malt.";
  var v5 = "Yeast gauge vault valve gauge.";
  return "END_barrel_grain";
}

function barrel_mill() {
  var v0 = "Grain copper brick mill malt.";
  var v1 = "Oak vault malt vault brick.";
  var v2 = "Hoop mill yeast copper oak.";
  var v3 = "Ladder vault ladder valve stave.";

  var v4 = "Water malt steam oak floor.";
  var v5 = "Yeast grain ladder stave stave.";
  return "END_barrel_mill";
}

function stave_barrel() {
  var v0 = "Water malt grain grain barrel.";
  var v1 = "Hoop brick cellar steam vault.";
  var v2 = "Copper gauge grain grain barrel.";
  var v3 = "Floor floor cask malt ladder.";

  var v4 = "Cellar gauge floor malt hoop.";
  var v5 = "Valve stave cask kettle copper.";
  return "END_stave_barrel";
}

function stave_stave() {
  var v0 = "Barrel valve hoop cellar malt.";
  var v1 = "Floor yeast gauge kettle gauge.";
  var v2 = "Gauge hoop steam steam copper.";
  var v3 = "Ladder cask copper copper mill.";

  var v4 = "Hoop malt cask barrel vault.";
  var v5 = "Ladder stave mill stave hoop.";
  return "END_stave_stave";
}

function stave_hoop() {
  var v0 = "Water valve hoop barrel kettle.";
  var v1 = "Brick cask brick valve water.";
  var v2 = "Yeast cellar mill valve copper.";
  var v3 = "Brick cellar steam copper water.";

  var v4 = "Kettle kettle hoop barrel mill.";
  var v5 = "Copper copper barrel hoop vault.";
  return "END_stave_hoop";
}

function stave_cellar() {
  var v0 = "Barrel stave stave barrel floor.";
  var v1 = "Brick kettle floor water oak.";
  var v2 = "Yeast valve cellar copper oak.";
  var v3 = "Malt cellar kettle floor hoop.";

  var v4 = "Valve valve barrel mill barrel.";
  var v5 = "Brick barrel ladder cask water.";
  return "END_stave_cellar";
}

function stave_oak() {
  var v0 = "Floor steam floor grain brick.";
  var v1 = "Water steam valve malt gauge.";
  var v2 = "Vault barrel steam yeast mill.";
  var v3 = "Brick hoop brick brick floor.";

  var v4 = "Brick grain steam cellar mill.";
  var v5 = "Yeast grain brick valve ladder.";
  return "END_stave_oak";
}

function stave_cask() {
  var v0 = "Malt yeast cask barrel yeast.";
  var v1 = "Yeast malt cask gauge malt.";
  var v2 = "Copper oak kettle mill ladder.";
  var v3 = "Valve brick gauge mill hoop.";

  var v4 = "Hoop gauge water steam hoop.";
  var v5 = "Floor vault stave water stave.";
  return "END_stave_cask";
}

function stave_malt() {
  var v0 = "Cask malt floor brick copper.";
  var v1 = "Vault copper grain steam mill.";
  var v2 = "Kettle brick gauge gauge steam.";
  var v3 = "Yeast mill vault hoop grain.";

  var v4 = "Barrel mill cask brick grain.";
  var v5 = "Steam hoop cask stave malt.";
  return "END_stave_malt";
}

function stave_yeast() {
  var v0 = "Brick brick floor valve stave.";
  var v1 = "Grain grain cask vault cask.";
  var v2 = "Valve copper floor water cask.";
  var v3 = "Gauge mill cask vault kettle.";

  var v4 = "Ladder cask valve hoop oak.";
  var v5 = "Cask ladder water oak yeast.";
  return "END_stave_yeast";
}

function stave_copper() {
  var v0 = "Valve water kettle cellar copper.";
  var v1 = "Barrel oak stave kettle kettle.";
  var v2 = "Brick barrel copper valve steam.";
  var v3 = "Kettle grain valve yeast brick.";

  var v4 = "Cask kettle ladder yeast copper.";
  var v5 = "Brick cask ladder floor stave.";
  return "END_stave_copper";
}

function stave_kettle() {
  var v0 = "Grain ladder mill mill floor.";
  var v1 = "Ladder kettle copper stave copper.";
  var v2 = "Copper gauge grain floor cellar.";
  var v3 = "Floor cellar mill cellar oak.";

  var v4 = "Stave malt oak steam kettle.";
  var v5 = "Kettle cask grain vault gauge.";
  return "END_stave_kettle";
}

function stave_grain() {
  var v0 = "Cellar mill oak grain grain.";
  var v1 = "Mill cask cask water copper.";
  var v2 = "Hoop oak cask vault grain.";
  var v3 = "Floor cask kettle floor stave.";

  var v4 = "Cellar floor kettle brick malt.";
  var v5 = "Steam kettle barrel mill copper.";
  return "END_stave_grain";
}

function stave_mill() {
  var v0 = "Cask cask oak water kettle.";
  var v1 = "Brick grain hoop oak floor.";
  var v2 = "Water oak vault stave floor.";
  var v3 = "Malt cask water yeast malt.";

  var v4 = "Steam ladder hoop gauge stave.";
  var v5 = "Ladder yeast steam kettle ladder.";
  return "END_stave_mill";
}

function hoop_barrel() {
  var v0 = "Cellar gauge hoop stave ladder.";
  var v1 = "Cask kettle yeast valve malt.";
  var v2 = "Steam steam cask hoop copper.";
  var v3 = "Brick ladder hoop barrel brick.";

  var v4 = "Grain water copper stave floor.";
  var v5 = "Vault cellar valve water yeast.";
  return "END_hoop_barrel";
}

function hoop_stave() {
  var v0 = "Vault copper copper brick vault.";
  var v1 = "Brick stave stave oak barrel.";
  var v2 = "Barrel floor mill hoop brick.";
  var v3 = "Barrel ladder malt vault barrel.";

  var v4 = "Water floor kettle steam cask.";
  var v5 = "Barrel valve oak grain hoop.";
  return "END_hoop_stave";
}

function hoop_hoop() {
  var v0 = "Barrel valve oak cask floor.";
  var v1 = "Oak copper mill barrel cellar.";
  var v2 = "Vault barrel grain stave yeast.";
  var v3 = "Valve steam vault water brick.";

  var v4 = "Oak copper kettle malt valve.";
  var v5 = "Mill barrel cellar ladder oak.";
  return "END_hoop_hoop";
}

function hoop_cellar() {
  var v0 = "Hoop gauge floor floor cask.";
  var v1 = "Copper cask barrel grain vault.";
  var v2 = "Mill yeast barrel hoop water.";
  var v3 = "Gauge kettle malt cellar brick.";

  var v4 = "Yeast gauge yeast water copper.";
  var v5 = "Floor steam kettle yeast valve.";
  return "END_hoop_cellar";
}

function hoop_oak() {
  var v0 = "Copper vault yeast gauge floor.";
  var v1 = "Yeast cellar barrel cellar ladder.";
  var v2 = "Kettle grain mill steam barrel.";
  var v3 = "Oak oak brick floor cask.";

  var v4 = "Ladder mill barrel water vault.";
  var v5 = "Ladder malt brick malt floor.";
  return "END_hoop_oak";
}

function hoop_cask() {
  var v0 = "Vault oak yeast cask steam.";
  var v1 = "Ladder floor ladder cask kettle.";
  var v2 = "Yeast kettle cellar water water.";
  var v3 = "Ladder brick grain stave yeast.";

  var v4 = "Stave grain mill grain brick.";
  var v5 = "Water oak vault barrel malt.";
  return "END_hoop_cask";
}

function hoop_malt() {
  var v0 = "Malt gauge copper vault ladder.";
  var v1 = "Barrel ladder mill floor copper.";
  var v2 = "Oak kettle mill ladder gauge.";
  var v3 = "Cask valve vault gauge cellar.";

  var v4 = "Vault vault malt grain mill.";
  var v5 = "Barrel stave kettle malt kettle.";
  return "END_hoop_malt";
}

function hoop_yeast() {
  var v0 = "Gauge barrel malt cellar water.";
  var v1 = "Vault valve valve copper cellar.";
  var v2 = "Vault cask floor copper stave.";
  var v3 = "Cellar vault kettle mill barrel.";

  var v4 = "Grain oak yeast barrel mill.";
  var v5 = "Ladder valve cellar gauge steam.";
  return "END_hoop_yeast";
}

function hoop_copper() {
  var v0 = "Water barrel cask cellar oak.";
  var v1 = "Kettle barrel kettle grain oak.";
  var v2 = "Steam oak hoop steam mill.";
  var v3 = "Water steam valve copper vault.";

  var v4 = "Copper barrel stave yeast kettle.";
  var v5 = "Steam grain cellar valve oak.";
  return "END_hoop_copper";
}

function hoop_kettle() {
  var v0 = "Valve kettle stave vault mill.";
  var v1 = "Kettle ladder floor hoop barrel.";
  var v2 = "Floor yeast cask mill cellar.";
  var v3 = "Malt vault steam ladder vault.";

  var v4 = "Steam malt oak brick floor.";
  var v5 = "Oak malt hoop floor cask.";
  return "END_hoop_kettle";
}

function hoop_grain() {
  var v0 = "Yeast grain mill ladder vault.";
  var v1 = "Yeast floor water gauge grain.";
  var v2 = "Gauge grain valve barrel water.";
  var v3 = "Grain valve brick vault vault.";

  var v4 = "Kettle oak floor brick oak.";
  var v5 = "Vault vault kettle mill valve.";
  return "END_hoop_grain";
}

function hoop_mill() {
  var v0 = "Kettle hoop cask malt vault.";
  var v1 = "Steam steam grain ladder steam.";
  var v2 = "Steam steam ladder malt grain.";
  var v3 = "Copper gauge steam mill vault.";

  var v4 = "Cellar brick floor cask stave.";
  var v5 = "Brick gauge brick brick cask.";
  return "END_hoop_mill";
}

function cellar_barrel() {
  var v0 = "Oak grain barrel barrel water.";
  var v1 = "Water barrel valve malt yeast.";
  var v2 = "Hoop floor steam stave steam.";
  var v3 = "Valve stave stave cellar malt.";

  var v4 = "Kettle vault valve grain stave.";
  var v5 = "Kettle water copper cellar brick.";
  return "END_cellar_barrel";
}

function cellar_stave() {
  var v0 = "Malt water stave cellar vault.";
  var v1 = "Barrel copper gauge malt ladder.";
  var v2 = "Floor water ladder kettle copper.";
  var v3 = "Grain water brick valve ladder.";

  var v4 = "Mill water floor gauge valve.";
  var v5 = "Gauge grain ladder mill mill.";
  return "END_cellar_stave";
}

function cellar_hoop() {
  var v0 = "Oak vault cask barrel hoop.";
  var v1 = "Vault oak gauge cask oak.";
  var v2 = "Water malt copper valve valve.";
  var v3 = "Ladder mill steam yeast stave.";

  var v4 = "Malt yeast copper brick cask.";
  var v5 = "Steam hoop water mill grain.";
  return "END_cellar_hoop";
}

function cellar_cellar() {
  var v0 = "Vault hoop valve stave yeast.";
  var v1 = "Vault water steam cellar hoop.";
  var v2 = "Brick mill gauge copper barrel.";
  var v3 = "Oak cask cask water ladder.";

  var v4 = "Steam water water barrel cellar.";
  var v5 = "Steam valve valve steam kettle.";
  return "END_cellar_cellar";
}

function cellar_oak() {
  var v0 = "Gauge hoop yeast mill steam.";
  var v1 = "Grain mill copper grain mill.";
  var v2 = "Copper oak water copper valve.";
  var v3 = "Floor grain cellar mill grain.";

  var v4 = "Oak ladder steam barrel valve.";
  var v5 = "Copper vault valve water floor.";
  return "END_cellar_oak";
}

function cellar_cask() {
  var v0 = "Malt oak cellar valve ladder.";
  var v1 = "Kettle vault hoop floor ladder.";
  var v2 = "Floor brick yeast vault stave.";
  var v3 = "Vault vault oak malt brick.";

  var v4 = "Hoop yeast floor oak stave.";
  var v5 = "Stave barrel brick ladder mill.";
  return "END_cellar_cask";
}

function cellar_malt() {
  var v0 = "Yeast malt grain brick stave.";
  var v1 = "Brick yeast oak mill valve.";
  var v2 = "Oak stave floor water malt.";
  var v3 = "Copper barrel mill ladder ladder.";

  var v4 = "Grain mill vault oak grain.";
  var v5 = "Valve cellar cask ladder oak.";
  return "END_cellar_malt";
}

function cellar_yeast() {
  var v0 = "Copper malt floor water cask.";
  var v1 = "Steam cask stave yeast copper.";
  var v2 = "Stave gauge steam valve malt.";
  var v3 = "Copper vault mill floor copper.";

  var v4 = "Stave valve steam malt valve.";
  var v5 = "Cellar yeast malt yeast cellar.";
  var v6 = "Malt copper brick malt cask.";
  var v7 = "Hoop grain gauge kettle steam.";

  var v8 = "Malt vault steam floor stave.";
  var v9 = "Ladder water valve yeast stave.";
  var v10 = "Barrel cask ladder ladder kettle.";
  var v11 = "Steam copper water valve cask.";

  var v12 = "Vault gauge floor valve valve.";
  var v13 = "Mill steam ladder copper stave.";
  var v14 = "Ladder steam water brick copper.";
  var v15 = "Stave vault mill oak cask.";

  var v16 = "Kettle kettle barrel floor cask.";
  var v17 = "Kettle brick mill brick vault.";
  var v18 = "Floor mill brick malt brick.";
  var v19 = "Mill barrel valve copper gauge.";

  var v20 = "Kettle ladder steam kettle oak.";
  var v21 = "Gauge valve grain brick gauge.";
  var v22 = "Water valve hoop grain hoop.";
  var v23 = "Yeast valve barrel kettle gauge.";

  var v24 = "Grain gauge vault gauge ladder.";
  var v25 = "Kettle gauge cellar vault water.";
  var v26 = "Cellar grain grain cellar ladder.";
  var v27 = "Gauge stave valve mill oak.";

  var v28 = "Grain malt grain stave yeast.";
  var v29 = "Ladder stave stave ladder oak.";
  var v30 = "Valve floor cellar cask floor.";
  var v31 = "Valve malt floor steam kettle.";

  var v32 = "Barrel yeast grain brick vault.";
  var v33 = "Oak floor gauge barrel cask.";
  var v34 = "Oak floor stave kettle grain.";
  var v35 = "Gauge water brick oak cask.";

  var v36 = "Barrel water valve hoop stave.";
  var v37 = "Oak brick brick hoop barrel.";
  var v38 = "Cellar hoop brick water ladder.";
  var v39 = "Water water mill mill grain.";

  return "END_cellar_yeast";
}

function cellar_copper() {
  var v0 = "Cask floor valve brick vault.";
  var v1 = "Mill barrel malt stave oak.";
  var v2 = "Vault yeast barrel stave gauge.";
  var v3 = "Gauge oak water barrel gauge.";

  var v4 = "Valve gauge vault malt vault.";
  var v5 = "Floor cellar floor cask cellar.";
  return "END_cellar_copper";
}

function cellar_kettle() {
  var v0 = "Valve hoop brick brick grain.";
  var v1 = "Brick water stave gauge oak.";
  var v2 = "Stave cellar floor grain barrel.";
  var v3 = "Steam barrel cellar cellar ladder.";

  var v4 = "Hoop malt stave hoop floor.";
  var v5 = "Yeast oak floor malt oak.";
  return "END_cellar_kettle";
}

function cellar_grain() {
  var v0 = "Grain mill hoop yeast malt.";
  var v1 = "Barrel gauge cellar floor steam.";
  var v2 = "Oak valve copper barrel ladder.";
  var v3 = "Cellar malt valve barrel cellar.";

  var v4 = "Cask water vault valve ladder.";
  var v5 = "Floor oak brick barrel copper.";
  return "END_cellar_grain";
}

function cellar_mill() {
  var v0 = "Yeast water malt gauge oak.";
  var v1 = "Hoop kettle barrel vault cask.";
  var v2 = "Vault oak cask barrel steam.";
  var v3 = "Gauge mill brick hoop stave.";

  var v4 = "Grain hoop grain cellar hoop.";
  var v5 = "Copper oak kettle gauge vault.";
  return "END_cellar_mill";
}

function oak_barrel() {
  var v0 = "Kettle barrel yeast grain oak.";
  var v1 = "Cask oak stave yeast hoop.";
  var v2 = "Mill kettle barrel malt hoop.";
  var v3 = "Steam malt water yeast yeast.";

  var v4 = "Cellar floor stave barrel mill.";
  var v5 = "Barrel cask barrel valve yeast.";
  return "END_oak_barrel";
}

function oak_stave() {
  var v0 = "Floor vault stave steam grain.";
  var v1 = "Hoop stave copper yeast malt.";
  var v2 = "Copper kettle cask water vault.";
  var v3 = "Floor grain cellar brick cellar.";

  var v4 = "Valve cellar gauge water steam.";
  var v5 = "Vault steam brick kettle oak.";
  return "END_oak_stave";
}

function oak_hoop() {
  var v0 = "Grain water oak malt water.";
  var v1 = "Vault cask copper gauge cellar.";
  var v2 = "Ladder yeast hoop cellar vault.";
  var v3 = "Ladder barrel cellar stave copper.";

  var v4 = "Copper mill malt water gauge.";
  var v5 = "Hoop brick malt gauge barrel.";
  return "END_oak_hoop";
}

function oak_cellar() {
  var v0 = "Stave barrel grain water cellar.";
  var v1 = "Barrel kettle water oak vault.";
  var v2 = "Floor grain yeast malt kettle.";
  var v3 = "Water vault floor yeast kettle.";

  var v4 = "Cellar gauge copper steam grain.";
  var v5 = "Brick barrel oak cellar copper.";
  return "END_oak_cellar";
}

function oak_oak() {
  var v0 = "Gauge cellar stave cask valve.";
  var v1 = "Ladder oak stave water stave.";
  var v2 = "Mill copper kettle malt hoop.";
  var v3 = "Hoop ladder copper copper cellar.";

  var v4 = "Gauge brick copper vault water.";
  var v5 = "Vault barrel grain ladder steam.";
  return "END_oak_oak";
}

function oak_cask() {
  var v0 = "Gauge barrel barrel stave ladder.";
  var v1 = "Brick hoop mill hoop brick.";
  var v2 = "Oak kettle brick hoop mill.";
  var v3 = "Yeast mill stave valve ladder.";

  var v4 = "Hoop brick yeast grain brick.";
  var v5 = "Cask cask ladder mill hoop.";
  return "END_oak_cask";
}

function oak_malt() {
  var v0 = "Grain water ladder water valve.";
  var v1 = "Mill hoop grain mill mill.";
  var v2 = "Ladder barrel malt valve grain.";
  var v3 = "Barrel yeast ladder grain cask.";

  var v4 = "Mill barrel mill cask oak.";
  var v5 = "Copper copper valve water gauge.";
  return "END_oak_malt";
}

function oak_yeast() {
  var v0 = "Floor water oak copper oak.";
  var v1 = "Grain cask mill brick stave.";
  var v2 = "Ladder vault vault ladder mill.";
  var v3 = "Stave vault cask barrel ladder.";

  var v4 = "Grain valve yeast cellar brick.";
  var v5 = "Yeast gauge water malt floor.";
  return "END_oak_yeast";
}

function oak_copper() {
  var v0 = "Floor mill floor cellar oak.";
  var v1 = "Steam mill grain ladder oak.";
  var v2 = "Floor barrel vault ladder mill.";
  var v3 = "Floor kettle hoop brick cask.";

  var v4 = "Water ladder yeast cellar brick.";
  var v5 = "Vault grain cellar floor vault.";
  return "END_oak_copper";
}

function oak_kettle() {
  var v0 = "Water ladder malt gauge steam.";
  var v1 = "Brick gauge barrel floor oak.";
  var v2 = "Cellar cellar malt valve cellar.";
  var v3 = "Gauge valve yeast floor cellar.";

  var v4 = "Steam copper floor cellar barrel.";
  var v5 = "Gauge kettle valve kettle oak.";
  return "END_oak_kettle";
}

function oak_grain() {
  var v0 = "Brick hoop floor floor cask.";
  var v1 = "Yeast valve mill water cellar.";
  var v2 = "Water ladder stave vault water.";
  var v3 = "Ladder floor gauge malt ladder.";

  var v4 = "Stave gauge hoop barrel malt.";
  var v5 = "Malt brick copper hoop barrel.";
  return "END_oak_grain";
}

function oak_mill() {
  var v0 = "Valve barrel yeast brick water.";
  var v1 = "Yeast brick steam hoop steam.";
  var v2 = "Brick vault copper cask cellar.";
  var v3 = "Yeast mill malt valve gauge.";

  var v4 = "Ladder kettle brick ladder yeast.";
  var v5 = "Malt gauge vault gauge mill.";
  return "END_oak_mill";
}

