import ship from './ship.png?sprite=bbc&palette=0,4,1,7&frame=16x13'
import hull from './ship.png?sprite=bbc&palette=0,4,1,7&crop=4,4,8,5'
import shot from './shot.png?sprite=bbc&palette=0,4,1,7&frame=8x3&names=level,rising,falling'
import drone from './drone.png?sprite=bbc&palette=0,4,1,7&frame=8x13'
import dart from './dart.png?sprite=bbc&palette=0,4,1,7&frame=12x9'
import saucer from './saucer.png?sprite=bbc&palette=0,4,1,7&frame=16x17'
import rock from './rock.png?sprite=bbc&palette=0,4,1,7&frame=12x22'
import boss from './boss.png?sprite=bbc&palette=0,4,1,7&frame=36x61&rle'
import orb from './orb.png?sprite=bbc&palette=0,4,1,7&frame=4x6'
import capsule from './capsule.png?sprite=bbc&palette=0,4,1,7&frame=8x11'
import pop from './pop.png?sprite=bbc&palette=0,4,1,7&frame=12x18'
import blast from './blast.png?sprite=bbc&palette=0,4,1,7&frame=20x34&rle'
import spark from './spark.png?sprite=bbc&palette=0,4,1,7&frame=4x2'
import star from './star.png?sprite=bbc&palette=0,4,1,7&frame=4x1'
import planet from './planet.png?sprite=bbc&palette=0,4,1,7&rle'
import city from './city.png?sprite=bbc&palette=0,4,1,7&order=cell'
import logo from './logo.png?sprite=bbc&palette=0,4,1,7&compiled'
import life from './life.png?sprite=bbc&palette=0,4,1,7&compiled&optimize=speed'
import meter from './meter.png?sprite=bbc&palette=0,4,1,7&frame=4x4&names=full,empty'
import font from '../../art/font-narrow.png?sprite=bbc&frame=4x6&count=64'

export {
  blast,
  boss,
  capsule,
  city,
  dart,
  drone,
  font,
  hull,
  life,
  logo,
  meter,
  orb,
  planet,
  pop,
  rock,
  saucer,
  ship,
  shot,
  spark,
  star,
}
