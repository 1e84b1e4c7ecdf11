//! Every choice that a recipe makes. Codes hold positions in these lists, so add only at the end of
//! a list, and keep each to 64.

use crate::Recipe;

/// Declares lists whose members are known, in files, by their names in lower case.
macro_rules! lists {
    ($($(#[$doc:meta])* $list:ident: $($member:ident)+;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $list { $($member),+ }

        impl $list {
            pub const ALL: &[Self] = &[$(Self::$member),+];
            const NAMES: &[&str] = &[$(stringify!($member)),+];

            pub fn id(self) -> String {
                Self::NAMES[self as usize].to_ascii_lowercase()
            }

            pub fn named(id: &str) -> Option<Self> {
                position(Self::NAMES, id).map(|nth| Self::ALL[usize::from(nth)])
            }
        }
    )+};
}

/// Declares the slots, each with the recipe's method that reads it and the list that fills it.
macro_rules! slots {
    ($($slot:ident $method:ident $list:ident;)+) => {
        lists! {
            /// A place for one part.
            Slot: $($slot)+;
        }

        impl Slot {
            fn names(self) -> &'static [&'static str] {
                match self { $(Self::$slot => $list::NAMES),+ }
            }
        }

        impl Recipe {$(
            pub fn $method(&self) -> $list {
                $list::ALL[usize::from(self.part(Slot::$slot))]
            }
        )+}
    };
}

fn position(names: &[&str], id: &str) -> Option<u8> {
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(id));
    found.map(|nth| nth as u8)
}

impl Slot {
    /// How many parts it offers.
    pub fn count(self) -> u8 {
        self.names().len() as u8
    }

    pub fn part_id(self, part: u8) -> String {
        self.names()[usize::from(part)].to_ascii_lowercase()
    }

    pub fn part_named(self, id: &str) -> Option<u8> {
        position(self.names(), id)
    }
}

slots! {
    Body body Body;
    Hands hands Hands;
    Feet feet Feet;
    Tail tail Tail;
    Pattern pattern Pattern;
    Material material Material;
    Head head Head;
    Eyes eyes Eyes;
    Mood mood Mood;
    Snout snout Snout;
    Mouth mouth Mouth;
    Ears ears Ears;
    Horns horns Horns;
    Hair hair Hair;
    Face face Face;
    Hat hat Hat;
    Outfit outfit Outfit;
    Neck neck Neck;
    Back back Back;
    Held held Thing;
    Spare spare Thing;
    Rig rig Rig;
}

// The first member of each list is what a recipe has unless it says otherwise.
lists! {
    /// A proportion.
    Size: Head Width Eyes Girth Height Limbs Gear;
    /// A colour's job. The trim is that of bellies and muzzles.
    Paint: Skin Trim Hair Eyes Outfit Accent Hat;

    Body: Upright Chubby Brawny Lanky Boxy Robed Bean Beast Crawler Bird Bug Spider Crab Serpent
        Hydra Mermaid Ghost Whirl Octopus Slug Fish Stump Pot;
    Hands: Paws None Gloves Boxing Claws Fists Pincers Flippers Wings Robot Twigs Tentacles;
    Feet: Paws Boots Sneakers Claws Webbed Talons Hooves Springs Wheels;
    Tail: None Thin Bushy Puff Curly Lizard Devil Stinger Fish Fan Flat Flame Tuft Spiked;
    Pattern: Belly None Spots Stripes Mask Panda Socks Patchwork Bones Bandages Cracks Scales Moss
        Stars;
    Material: Vinyl Plush Tin Wood Leather Glow;
    Head: Round Wide Tall Cheeky Jowly Box Frog Skull Pumpkin Drop Pear Apple Berry Cup Toast Cloud
        Star Rock Hive Log Cactus Cupcake Burger Riceball Heart Screen;
    Eyes: Bead Iris Googly Glowing Slit One Three Many Stalks Buttons Closed Visor Hollow;
    Mood: Happy Brave Grumpy Fierce Sleepy Worried Sly Surprised;
    Snout: None Button Cat Bear Dog Mouse Pig Horse Monkey Beak Hook Spike Bill Lizard Crocodile
        Trunk Mammoth Walrus Big Pointed Carrot Clown Koala Mandibles;
    Mouth: Smile Grin Laugh Frown Flat Smirk Fangs Jagged Buck Tusks Tongue Stitched Gasp Grille Maw
        None;
    Ears: None Round Pointed Tall Floppy Huge Mouse Elf Side Leaf Fins Gills Bolts;
    Horns: None Nubs Devil Bull Ram Goat Antlers Unicorn Antennae Feelers Aerial Spikes Comb Sprout
        Branches;
    Hair: None Tuft Short Long Spiky Mohawk Mane Curls Pigtails Flames Snakes Leaves Petals Straw;
    Face: None Spectacles Shades Monocle Goggles Eyepatch Bandit Veil Moustache Beard Stubble;
    Hat: None Chef Crown Tiara Wizard Top Cowboy Pirate Cavalier Straw Cap Peaked Beret Beanie
        Nightcap Party Fez Turban Bandana Headband Hood Knight Helm Kettle Viking Samurai Space Hard
        Pharaoh Bearskin Scholar Propeller Headphones Halo Bow Flower Mushroom Saucepan Bell Storm
        Skull;
    Outfit: None Shirt Shorts Overalls Apron Suit Coat Kimono Dress Sailor Hero Spacesuit Armour
        Tabard Uniform Rags Chains;
    Neck: None Scarf Kerchief Bowtie Bell Beads Medal Ruff Spikes;
    Back: None Cape Bat Feathers Buzz Moth Shell Spiral Spines Fin Quills Pack Jets Key Tower Grove
        Island Chest Boat Bridge Hive Crystals;
    /// What a hand holds, or what a weapon is.
    Thing: None Sword Katana Rapier Dagger Axe Hammer Club Flail Spear Trident Scythe Bow Crossbow
        Shield Staff Wand Crook Blaster Bomb Bolt Anchor Pan Ladle Cleaver Broom Shovel Pickaxe
        Wrench Brush Pencil Guitar Microphone Lantern Torch Potion Book Scroll Purse Briefcase Bell
        Mask Flag Umbrella Balloon Bat Racket Ball Bone Flower Mug Lollipop Icecream Donut Pizza
        Baguette Cheese Carrot Banana Fish Sheep;
    /// What makes a weapon dangerous.
    Rig: None Saw Rocket Spikes Rotor Wings Spring;
}
